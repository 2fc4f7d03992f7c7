// Mark the graph's documents and facts as finished, or with null as unfinished.
CALL () { MATCH (:Document) RETURN count(*) AS documents }
CALL () { MATCH (:Fact)-[:ARG]->() RETURN count(*) AS arguments }
CALL () { MATCH (:Fact)-[:STATED_IN]->() RETURN count(*) AS statements }
MERGE (extraction:Relgraph {key: 'extraction'})
SET extraction:Extraction, extraction.stamp = $stamp, extraction.documents = documents,
    extraction.arguments = arguments, extraction.statements = statements
