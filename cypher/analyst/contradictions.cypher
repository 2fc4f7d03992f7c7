// Facts that one sentence asserts and another denies.
// $limit = 50: at most this many facts, each with up to three sentences for either side
MATCH (fact:Relgraph)-[:STATED_IN {factuality: 'negated'}]->() WHERE fact.asserted
WITH DISTINCT fact ORDER BY fact.confidence DESC, fact.id LIMIT $limit
CALL (fact) {
  MATCH (fact)-[evidence:STATED_IN]->(sentence)<-[:HAS_SENTENCE]-(document)
  WITH evidence.factuality AS factuality, document.id + ': ' + sentence.text AS quote ORDER BY quote
  RETURN collect(CASE factuality WHEN 'asserted' THEN quote END)[..3] AS asserted,
         collect(CASE factuality WHEN 'negated' THEN quote END)[..3] AS denied
}
RETURN fact.relation AS relation,
  COLLECT { MATCH (fact)-[arg:ARG]->(entity) RETURN arg.role + ': ' + entity.name ORDER BY arg.role } AS arguments,
  asserted, denied, fact.id AS fact
