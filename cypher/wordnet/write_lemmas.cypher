UNWIND $rows AS row
WITH row[0] AS form, row[1] AS pos
MERGE (lemma:Relgraph {key: "lemma:" + form + "." + pos})
SET lemma:Lemma, lemma.form = form, lemma.pos = pos, lemma.source = "wordnet"
