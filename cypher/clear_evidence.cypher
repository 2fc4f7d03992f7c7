// Remove documents' evidence, and their sentences but for those to keep. Returns the facts hit.
UNWIND $rows AS row
MATCH (:Relgraph {key: row.key})-[:HAS_SENTENCE]->(sentence:Relgraph)
CALL (sentence) {
  MATCH (sentence)<-[evidence:STATED_IN]-(fact:Relgraph)
  DELETE evidence
  RETURN collect(fact.key) AS facts
}
CALL (sentence, row) {
  WITH sentence WHERE NOT sentence.key IN row.keep
  DETACH DELETE sentence
}
UNWIND facts AS fact
RETURN DISTINCT fact
