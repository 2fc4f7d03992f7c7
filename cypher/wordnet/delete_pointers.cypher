// Delete a batch of the edges between WordNet's synsets.
MATCH (:Synset:Relgraph)-[pointer {source: "wordnet"}]->(:Synset:Relgraph)
WITH pointer LIMIT 50000
DELETE pointer
RETURN count(*) AS deleted
