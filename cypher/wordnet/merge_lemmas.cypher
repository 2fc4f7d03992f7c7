// As write_lemmas, where some may be there already.
UNWIND $rows AS row
MERGE (lemma:Relgraph {key: "lemma:" + row[0]})
SET lemma:Lemma, lemma += {form: row[1], pos: row[2], source: "wordnet"}
RETURN collect([row[0], elementId(lemma)]) AS ids
