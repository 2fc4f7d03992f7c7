// The entities that are in no fact. One with a user's own edge stays, so that the edge leads to it.
MATCH (entity:Entity:Relgraph)
WHERE NOT (entity)--()
RETURN collect(entity.key) AS keys
