// Mark the graph's documents and facts as finished, or with null as unfinished.
MERGE (extraction:Relgraph {key: 'extraction'})
SET extraction:Extraction,
    extraction.stamp = $stamp,
    extraction.documents = COUNT { (:Document:Relgraph) },
    extraction.arguments = COUNT { (:Fact:Relgraph)-[:ARG]->(:Relgraph) },
    extraction.statements = COUNT { (:Fact:Relgraph)-[:STATED_IN]->(:Relgraph) }
