// A row is [lemma, synset, word, key, rank, count], with the element ids of nodes just made.
UNWIND $rows AS row
MATCH (lemma) WHERE elementId(lemma) = row[0]
MATCH (synset) WHERE elementId(synset) = row[1]
CREATE (lemma)-[:SENSE {
  word: row[2], key: row[3], rank: row[4], count: row[5], source: "wordnet"
}]->(synset)
