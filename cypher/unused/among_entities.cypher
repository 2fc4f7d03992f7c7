// Those of some entities that have no edge left.
UNWIND $keys AS key
MATCH (entity:Relgraph {key: key}) WHERE entity:Entity AND NOT (entity)--()
RETURN collect(key) AS keys
