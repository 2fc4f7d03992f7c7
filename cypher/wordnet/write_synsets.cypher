// A row is [id, pos, gloss, lexname, senses], and a sense is [word, key, rank, count].
UNWIND $rows AS row
CREATE (synset:Relgraph:Synset {
  key: "synset:" + row[0], id: row[0], pos: row[1], gloss: row[2], lexname: row[3], source: "wordnet"
})
WITH synset, row
UNWIND row[4] AS sense
MATCH (lemma:Relgraph {key: "lemma:" + toLower(sense[0]) + "." + row[1]})
CREATE (lemma)-[:SENSE {
  word: sense[0], key: sense[1], rank: sense[2], count: sense[3], source: "wordnet"
}]->(synset)
