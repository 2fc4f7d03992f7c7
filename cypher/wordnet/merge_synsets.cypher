// As write_synsets, where some may be there already.
UNWIND $rows AS row
MERGE (synset:Relgraph {key: "synset:" + row[0]})
SET synset:Synset, synset += {id: row[0], pos: row[1], gloss: row[2], lexname: row[3], source: "wordnet"}
RETURN collect([row[0], elementId(synset)]) AS ids
