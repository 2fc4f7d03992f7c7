// The facts that one document states, in the order of its text.
// $document: the document's id
MATCH (:Document:Relgraph {id: $document})-[:HAS_SENTENCE]->(sentence)<-[evidence:STATED_IN]-(fact)
WHERE coalesce(fact.verdict, '') <> 'reject'
RETURN fact.relation AS relation,
  COLLECT { MATCH (fact)-[arg:ARG]->(entity) RETURN arg.role + ': ' + entity.name ORDER BY arg.role } AS arguments,
  evidence.factuality AS factuality, evidence.confidence AS confidence,
  sentence.start AS start, sentence.text AS sentence, fact.id AS fact
ORDER BY start, relation, fact
