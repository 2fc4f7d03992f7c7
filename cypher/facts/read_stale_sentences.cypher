// Documents' sentences, but for those to keep.
UNWIND $rows AS row
MATCH (:Relgraph {key: row.key})-[:HAS_SENTENCE]->(sentence:Relgraph)
WHERE NOT sentence.key IN row.keep
RETURN collect(sentence.key) AS keys
