// What the graph's documents and facts were made from, unless some were deleted since.
// Neo4j has these counts ready. A change to the user's own nodes of those labels only costs a check.
CALL () { MATCH (:Document) RETURN count(*) AS documents }
CALL () { MATCH (:Fact)-[:ARG]->() RETURN count(*) AS arguments }
CALL () { MATCH (:Fact)-[:STATED_IN]->() RETURN count(*) AS statements }
MATCH (extraction:Relgraph {key: 'extraction'})
WHERE [extraction.documents, extraction.arguments, extraction.statements] = [documents, arguments, statements]
RETURN extraction.stamp AS stamp
