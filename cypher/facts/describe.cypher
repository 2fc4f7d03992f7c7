// Facts with their entities, and up to $most places where each is stated.
// A sentence that asserts a fact comes first, and a denial must not hide behind surer evidence.
UNWIND $ids AS id
MATCH (fact:Relgraph {key: 'fact:' + id}) WHERE fact:Fact
WITH fact, COLLECT {
  MATCH (fact)-[evidence:STATED_IN]->(sentence:Relgraph)<-[:HAS_SENTENCE]-(document:Relgraph)
  RETURN [evidence, sentence, document]
  ORDER BY evidence.factuality <> 'asserted', evidence.confidence DESC, document.id, sentence.start
} AS stated
RETURN fact.id AS id, fact.relation AS relation, fact.confidence AS confidence,
  fact.asserted AS asserted, fact.recorded_verdict AS verdict, size(stated) AS places,
  [(fact)-[argument:ARG]->(entity:Relgraph) | [argument.role, entity.name, entity.id]] AS arguments,
  [each IN stated[..$most] + [later IN stated[$most..] WHERE later[0].factuality = 'negated'][..1] | [
    properties(each[0]), each[1].text, each[1].start, each[1].page,
    each[2].id, each[2].title, each[2].date, each[2].url
  ]] AS evidence
