// Join the first two roles of those facts of one relation that are asserted.
// The edge gets `ended`, its surest sentence with the document, and each further role from the
// surest evidence that has it. $further has each such role's properties, its own name first.
// `derived` tells these from the user's own.
UNWIND $rows AS key
MATCH (fact:Relgraph {key: key})
WHERE fact.asserted
MATCH (one:Relgraph)<-[:ARG {role: $first}]-(fact)-[:ARG {role: $second}]->(other:Relgraph)
MERGE (one)-[plain:$TYPE {fact: fact.id}]->(other)
WITH fact, plain, coalesce(plain.derived, []) AS before, COLLECT {
  MATCH (fact)-[evidence:STATED_IN {factuality: 'asserted'}]->(sentence:Relgraph)
  RETURN evidence ORDER BY evidence.confidence DESC, sentence.key, evidence.starts
} AS stated
WITH fact, plain, before, stated, [each IN stated WHERE each.ended = true] AS ends
// That one post has ended says nothing of another.
WITH fact, plain, before, stated, [each IN stated WHERE none(end IN ends WHERE
  all(role IN $posts WHERE coalesce(toLower(end[role]) = toLower(each[role]), true)))] AS holding
WITH fact, plain, before, CASE WHEN holding = [] THEN stated ELSE holding END AS sources,
  [['ended', holding = []]] AS values
WITH fact, plain, before, sources, values, endNode(sources[0]) AS sentence
WITH fact, plain, before, sources, values + [each IN [
  ['sentence', sentence.text],
  ['document', head([(sentence)<-[:HAS_SENTENCE]-(document:Relgraph) | document.id])]
] WHERE none(names IN $further WHERE names[0] = each[0])] AS values
WITH fact, plain, before, reduce(values = values, names IN $further | values + reduce(
  found = [], source IN [each IN sources WHERE each[names[0]] IS NOT NULL][..1] |
  [name IN names WHERE source[name] IS NOT NULL | [name, source[name]]])) AS values
WITH fact, plain, before, [each IN values WHERE each[0] IN before OR plain[each[0]] IS NULL] AS values
FOREACH (name IN before | REMOVE plain[name])
FOREACH (each IN values | SET plain[each[0]] = each[1])
SET plain.confidence = fact.confidence, plain.derived = [each IN values | each[0]]
