// The surest facts: by id, or about entities whose names hold each of $names. With evidence.
MATCH (fact:Fact:Relgraph)
WHERE ($id IS NULL OR fact.id = $id)
  AND ($relation IS NULL OR fact.relation = $relation)
  AND all(name IN $names WHERE EXISTS {
    (fact)-[:ARG]->(entity:Relgraph) WHERE toLower(entity.name) CONTAINS toLower(name)
  })
WITH fact ORDER BY fact.asserted DESC, fact.confidence DESC, fact.id LIMIT $limit
RETURN fact.id AS id, fact.relation AS relation, fact.confidence AS confidence,
  fact.asserted AS asserted,
  [(fact)-[argument:ARG]->(entity:Relgraph) | [argument.role, entity.name]] AS arguments,
  COLLECT {
    MATCH (fact)-[evidence:STATED_IN]->(sentence:Relgraph)<-[:HAS_SENTENCE]-(document:Relgraph)
    RETURN evidence {.*, document: document.id, sentence: sentence.text, offset: sentence.start}
    ORDER BY evidence.confidence DESC, document.id, sentence.start
  } AS evidence
