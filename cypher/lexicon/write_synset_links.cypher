// Store a lexicon's links between synsets.
UNWIND $rows AS row
MATCH (start:Relgraph {key: 'synset:' + row.start})
MATCH (end:Relgraph {key: 'synset:' + row.end})
MERGE (start)-[link:RELATED {source: $source, kind: row.kind}]->(end)
SET link.weight = row.weight
