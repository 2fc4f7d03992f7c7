// As write_senses, where some may be there already.
UNWIND $rows AS row
MATCH (lemma) WHERE elementId(lemma) = row[0]
MATCH (synset) WHERE elementId(synset) = row[1]
MERGE (lemma)-[sense:SENSE {word: row[2], source: "wordnet"}]->(synset)
SET sense += {key: row[3], rank: row[4], count: row[5]}
