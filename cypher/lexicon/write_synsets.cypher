// Store the synsets that a lexicon adds to WordNet's.
UNWIND $rows AS row
MERGE (synset:Relgraph {key: 'synset:' + row.id})
SET synset:Synset, synset += {id: row.id, pos: right(row.id, 1), gloss: row.gloss, source: $source}
