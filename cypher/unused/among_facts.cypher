// Those of some facts that have no evidence left, and their entities.
UNWIND $keys AS key
MATCH (fact:Relgraph {key: key}) WHERE fact:Fact AND NOT (fact)-[:STATED_IN]->()
OPTIONAL MATCH (fact)-[:ARG]->(entity:Relgraph)
RETURN collect(DISTINCT key) AS facts, collect(DISTINCT entity.key) AS entities
