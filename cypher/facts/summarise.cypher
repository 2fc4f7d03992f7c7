// Bring facts in line with their evidence: their confidence and rules.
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
