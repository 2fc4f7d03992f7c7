// A row is [id, pos, gloss, lexname].
UNWIND $rows AS row
CREATE (synset:Relgraph:Synset {
  key: "synset:" + row[0], id: row[0], pos: row[1], gloss: row[2], lexname: row[3], source: "wordnet"
})
RETURN collect([row[0], elementId(synset)]) AS ids
