// A row is ["form.pos", form, pos].
UNWIND $rows AS row
CREATE (lemma:Relgraph:Lemma {key: "lemma:" + row[0], form: row[1], pos: row[2], source: "wordnet"})
RETURN collect([row[0], elementId(lemma)]) AS ids
