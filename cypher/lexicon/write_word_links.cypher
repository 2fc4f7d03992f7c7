// Store a lexicon's links between words.
UNWIND $rows AS row
MERGE (start:Relgraph {key: 'lemma:' + row.start + '.' + row.start_pos})
ON CREATE SET start:Lemma, start += {form: row.start, pos: row.start_pos, source: $source}
MERGE (end:Relgraph {key: 'lemma:' + row.end + '.' + row.end_pos})
ON CREATE SET end:Lemma, end += {form: row.end, pos: row.end_pos, source: $source}
MERGE (start)-[link:RELATED {source: $source, kind: row.kind}]->(end)
SET link.weight = row.weight
