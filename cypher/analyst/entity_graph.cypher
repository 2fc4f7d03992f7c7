// Draw the facts about an entity, with their sentences and the rules that found them.
// $name: the entity's name, as find_entities gives it
// $limit = 10: at most this many facts, each with up to three sentences and their main rules
MATCH (:Entity:Relgraph {name: $name})<-[:ARG]-(fact) WHERE coalesce(fact.verdict, '') <> 'reject'
WITH DISTINCT fact ORDER BY fact.asserted DESC, fact.confidence DESC, fact.id LIMIT $limit
RETURN [path = (fact)-[:ARG]->() | path] AS arguments,
  COLLECT { MATCH path = (fact)-[:STATED_IN]->() RETURN path LIMIT 3 } AS evidence,
  COLLECT {
    MATCH (fact)-[evidence:STATED_IN]->() WITH DISTINCT evidence.rule_ids[0] AS id LIMIT 3
    MATCH path = (fact)-[:FOUND_BY]->({id: id}) RETURN path
  } AS rules
