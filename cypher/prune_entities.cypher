// Delete entities that are in no fact. One with a user's own edge stays, so that the edge does.
MATCH (entity:Entity:Relgraph)
WHERE NOT (entity)--()
CALL (entity) { DELETE entity } IN TRANSACTIONS OF 10000 ROWS
