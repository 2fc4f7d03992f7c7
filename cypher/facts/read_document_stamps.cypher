// All documents or those with $keys, each with a digest of its evidence and a count of what is there.
CALL () {
  MATCH (document:Document:Relgraph) WHERE $keys IS NULL RETURN document
  UNION ALL
  UNWIND $keys AS key MATCH (document:Relgraph {key: key}) WHERE document:Document RETURN document
}
RETURN collect([document.id, document.stamp, COUNT {
  (document)-[:HAS_SENTENCE]->(:Relgraph)<-[:STATED_IN]-(:Relgraph)-[:ARG]->(:Relgraph)
}]) AS documents
