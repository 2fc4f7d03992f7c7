UNWIND $rows AS row
CREATE (:Relgraph:Lemma {
  key: "lemma:" + row[0] + "." + row[1], form: row[0], pos: row[1], source: "wordnet"
})
