// What an interrupted load left. Nodes stay, as they are merged; merging edges is far slower.
MATCH (:Relgraph)-[edge {source: "wordnet"}]->(:Relgraph:Synset)
WHERE type(edge) IN $types
CALL (edge) { DELETE edge } IN TRANSACTIONS OF 20000 ROWS
