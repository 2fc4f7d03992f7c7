// The ids of the surest facts about entities whose names hold each of $names.
MATCH (fact:Fact:Relgraph)
WHERE ($relation IS NULL OR fact.relation = $relation)
  AND all(name IN $names WHERE EXISTS {
    (fact)-[:ARG]->(entity:Relgraph) WHERE toLower(entity.name) CONTAINS toLower(name)
  })
RETURN fact.id AS id ORDER BY fact.asserted DESC, fact.confidence DESC, id LIMIT $limit
