// The annotated sentences of some documents, whether or not they are set aside.
CALL () {
  UNWIND $rows AS key
  MATCH (:Relgraph {key: key})-[:HAS_SENTENCE]->(sentence:Relgraph)
  WHERE size(labels(sentence)) > 2
    OR any(name IN keys(sentence) WHERE NOT name IN $own + coalesce(sentence.derived, []))
    OR EXISTS { (sentence)-[edge]-() WHERE NOT type(edge) IN $own_edges }
  RETURN sentence, key AS document
  UNION
  MATCH (sentence:SetAside:Relgraph)
  WHERE sentence.was_document IN $rows
  RETURN sentence, sentence.was_document AS document
}
RETURN sentence.key AS key, sentence.text AS text, document
ORDER BY sentence.start, key
