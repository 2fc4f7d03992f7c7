// The nouns of some synsets and of all below them, each with the rank of its first such sense.
UNWIND $roots AS id
MATCH (:Relgraph {key: 'synset:' + id})<-[:HYPERNYM*0.. {source: 'wordnet'}]-(synset)
WITH DISTINCT synset
MATCH (lemma)-[sense:SENSE {source: 'wordnet'}]->(synset)
WITH lemma.form AS noun, min(sense.rank) AS rank
RETURN collect([noun, rank]) AS nouns
