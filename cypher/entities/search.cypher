// The entities whose names hold some words, or that have an id of the user's list.
MATCH (entity:Entity) WHERE entity.name IS NOT NULL
  AND (all(word IN $words WHERE toLower(entity.name) CONTAINS word) OR entity.external_id = $text)
WITH entity WHERE entity:Relgraph
WITH entity, toLower(entity.name) = toLower($text) AS is_exact, COUNT { (entity)<-[:ARG]-() } AS facts
ORDER BY is_exact DESC, facts DESC, entity.name LIMIT $limit
RETURN properties(entity) AS entity,
  COUNT { (entity)<-[:ARG]-(fact) WHERE coalesce(fact.recorded_verdict, '') <> 'reject' } AS facts
