// Store the senses that a lexicon adds to WordNet's.
UNWIND $rows AS row
MATCH (synset:Relgraph {key: 'synset:' + row.synset})
MERGE (lemma:Relgraph {key: 'lemma:' + row.form + '.' + row.pos})
ON CREATE SET lemma:Lemma, lemma += {form: row.form, pos: row.pos, source: $source}
MERGE (lemma)-[sense:SENSE {source: $source}]->(synset)
ON CREATE SET sense += {word: row.form, key: row.form + '%' + row.synset, rank: row.rank, count: 0}
