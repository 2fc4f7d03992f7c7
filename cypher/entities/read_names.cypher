// The named entities, each with how many facts it has and a document that states one.
MATCH (entity:Entity:Relgraph) WHERE NOT entity.type IN $value_types
CALL (entity) {
  MATCH (entity)<-[:ARG]-(fact)-[:STATED_IN]->()<-[:HAS_SENTENCE]-(document)
  WHERE coalesce(fact.recorded_verdict, '') <> 'reject'
  RETURN count(DISTINCT fact) AS facts, collect(DISTINCT document.id) AS documents
}
WITH * WHERE facts > 0
RETURN collect([entity.id, entity.name, entity.type, facts, documents[..$most], entity.external_id]) AS entities
