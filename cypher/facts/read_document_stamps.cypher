// All documents or those with $keys, each with a digest of its evidence and a count of what is there.
UNWIND CASE WHEN $keys IS NULL
  THEN COLLECT { MATCH (document:Document:Relgraph) RETURN document }
  ELSE COLLECT { UNWIND $keys AS key MATCH (document:Relgraph {key: key}) RETURN document }
  END AS document
WITH document WHERE document:Document
RETURN collect([document.id, document.stamp, COUNT {
  (document)-[:HAS_SENTENCE]->(:Relgraph)<-[:STATED_IN]-(:Relgraph)-[:ARG]->(:Relgraph)
}]) AS documents
