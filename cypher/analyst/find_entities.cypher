// The entities whose names hold some text, in any letter case, those with most facts first.
// $text: part of a name
// $limit = 25: at most this many entities
MATCH (entity:Entity) WHERE entity.name IS NOT NULL AND toLower(entity.name) CONTAINS toLower($text)
WITH entity WHERE entity:Relgraph
RETURN entity.name AS name, entity.type AS type,
  COUNT { (entity)<-[:ARG]-(fact) WHERE coalesce(fact.verdict, '') <> 'reject' } AS facts, entity.id AS id
ORDER BY facts DESC, name, id LIMIT $limit
