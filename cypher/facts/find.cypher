// The ids of the surest facts about entities whose names hold each of $names.
UNWIND CASE WHEN $names = []
  THEN COLLECT { MATCH (fact:Fact:Relgraph) RETURN fact }
  ELSE COLLECT {
    MATCH (entity:Entity) WHERE entity.name IS NOT NULL
      AND toLower(entity.name) CONTAINS toLower($names[0])
    WITH DISTINCT entity
    MATCH (entity)<-[:ARG]-(fact:Fact:Relgraph)
    RETURN DISTINCT fact
  } END AS fact
WITH fact
WHERE ($relation IS NULL OR fact.relation = $relation)
  AND all(name IN $names WHERE EXISTS {
    (fact)-[:ARG]->(entity:Relgraph) WHERE toLower(entity.name) CONTAINS toLower(name)
  })
RETURN fact.id AS id ORDER BY fact.asserted DESC, fact.confidence DESC, id LIMIT $limit
