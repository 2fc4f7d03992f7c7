// Bring facts in line with their evidence: their confidence and rules.
// A plain edge goes if it no longer holds. $types gives each relation's edge type.
UNWIND $rows AS key
MATCH (fact:Relgraph {key: key})
CALL (fact) {
  MATCH (fact)-[evidence:STATED_IN]->(:Relgraph)
  RETURN max(CASE evidence.factuality WHEN 'asserted' THEN evidence.confidence END) AS asserted,
         max(evidence.confidence) AS stated,
         collect(DISTINCT evidence.rule_ids) AS cited
}
SET fact.confidence = coalesce(asserted, stated),
  fact.asserted = asserted IS NOT NULL AND coalesce(fact.recorded_verdict, '') <> 'reject'
WITH fact, cited
CALL (fact) {
  MATCH (fact)-[found:FOUND_BY]->(:Relgraph)
  DELETE found
}
CALL (fact, cited) {
  UNWIND cited AS ids
  UNWIND ids AS id
  WITH DISTINCT id
  MATCH (rule:Relgraph {key: 'rule:' + id})
  CREATE (fact)-[:FOUND_BY]->(rule)
}
WITH fact
MATCH (one:Relgraph)<-[:ARG]-(fact)-[:ARG]->(other:Relgraph)
WITH fact, one, other
MATCH (one)-[plain {fact: fact.id}]->(other)
WHERE type(plain) IN [name IN keys($types) | $types[name]]
  AND (NOT fact.asserted OR type(plain) <> $types[fact.relation])
// A user's properties on the edge wait on a note.
WITH fact, plain, ['fact', 'confidence', 'derived'] + coalesce(plain.derived, []) AS own
FOREACH (once IN [name IN keys(plain) WHERE NOT name IN own][..1] |
  CREATE (fact)-[note:RELGRAPH_NOTE]->(fact)
  SET note = properties(plain)
  FOREACH (name IN own | REMOVE note[name]))
DELETE plain
