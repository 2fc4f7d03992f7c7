// What an interrupted load left. Starting again is far quicker than merging everything.
MATCH (node:Relgraph&(Synset|Lemma) {source: "wordnet"})
CALL (node) { DETACH DELETE node } IN TRANSACTIONS OF 10000 ROWS
