// Join the first two roles of those facts of one relation that are asserted.
UNWIND $rows AS key
MATCH (fact:Relgraph {key: key})
WHERE fact.asserted
MATCH (one:Relgraph)<-[:ARG {role: $first}]-(fact)-[:ARG {role: $second}]->(other:Relgraph)
MERGE (one)-[plain:$TYPE {fact: fact.id}]->(other)
SET plain.confidence = fact.confidence
