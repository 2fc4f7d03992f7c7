// A row is a Synset of loaders/wordnet.py, as a list.
UNWIND $rows AS row
MERGE (synset:Relgraph {key: "synset:" + row[0]})
SET synset:Synset, synset += {
  id: row[0], pos: row[1], gloss: row[2], examples: row[3], lexname: row[4], source: "wordnet"
}
WITH synset, row
UNWIND row[5] AS sense
MATCH (lemma:Relgraph {key: "lemma:" + toLower(sense[0]) + "." + row[1]})
CREATE (lemma)-[:SENSE {
  word: sense[0], key: sense[1], rank: sense[2], count: sense[3], source: "wordnet"
}]->(synset)
