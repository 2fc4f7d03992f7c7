// What the graph's documents and facts were made from, unless some were deleted since.
MATCH (extraction:Relgraph {key: 'extraction'})
WHERE extraction.documents = COUNT { (:Document:Relgraph) }
  AND extraction.arguments = COUNT { (:Fact:Relgraph)-[:ARG]->(:Relgraph) }
  AND extraction.statements = COUNT { (:Fact:Relgraph)-[:STATED_IN]->(:Relgraph) }
RETURN extraction.stamp AS stamp
