// An entity's asserted facts in order of time: by the sentence's date, or else the document's.
// $name: the entity's name, as find_entities gives it
// $limit = 100: at most this many rows
MATCH (:Entity:Relgraph {name: $name})<-[:ARG]-(fact) WHERE fact.asserted
WITH DISTINCT fact
MATCH (fact)-[evidence:STATED_IN {factuality: 'asserted'}]->(sentence)<-[:HAS_SENTENCE]-(document)
WITH *, head(
  [(fact)-[:ARG]->(day) WHERE day.iso IS NOT NULL | day.iso]
  + [role IN evidence.roles WHERE evidence[role + '_iso'] IS NOT NULL | evidence[role + '_iso']]
) AS stated
WITH *, coalesce(stated, document.date) AS date
ORDER BY date, fact.id, document.id, sentence.start LIMIT $limit
RETURN date,
  CASE WHEN stated IS NOT NULL THEN 'sentence' WHEN date IS NOT NULL THEN 'document' END AS dated_by,
  fact.relation AS relation,
  COLLECT { MATCH (fact)-[arg:ARG]->(entity) RETURN arg.role + ': ' + entity.name ORDER BY arg.role } AS arguments,
  evidence.ended AS ended, document.id AS document, sentence.text AS sentence, fact.id AS fact
