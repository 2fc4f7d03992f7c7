// Each document, with a digest of its evidence and a count of what is really there.
MATCH (document:Document:Relgraph)
RETURN document.id AS id, document.stamp AS stamp, COUNT {
  (document)-[:HAS_SENTENCE]->(:Relgraph)<-[:STATED_IN]-(:Relgraph)-[:ARG]->(:Relgraph)
} AS arguments
