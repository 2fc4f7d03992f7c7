// The facts about an entity, with their evidence: a row for each place where one is stated.
// $name: the entity's name, as find_entities gives it
// $limit = 100: at most this many rows
MATCH (:Entity:Relgraph {name: $name})<-[:ARG]-(fact) WHERE coalesce(fact.verdict, '') <> 'reject'
WITH DISTINCT fact
MATCH (fact)-[evidence:STATED_IN]->(sentence)<-[:HAS_SENTENCE]-(document)
WITH * ORDER BY fact.relation, fact.confidence DESC, fact.id, document.id, sentence.start LIMIT $limit
RETURN fact.relation AS relation,
  COLLECT { MATCH (fact)-[arg:ARG]->(entity) RETURN arg.role + ': ' + entity.name ORDER BY arg.role } AS arguments,
  evidence.factuality AS factuality, evidence.confidence AS confidence, evidence.rule AS rule,
  document.id AS document, sentence.text AS sentence, fact.id AS fact
