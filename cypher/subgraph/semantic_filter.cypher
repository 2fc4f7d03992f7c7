// Algorithm 2 of Moro et al. 2013: the rules with a word that names a synset of the subgraph.
MATCH (relation:Relgraph {key: 'relation:' + $relation})-[:CORE]->()<-[sense:SENSE]-(lemma)
WHERE sense.source IN relation.sources + 'wordnet'
WITH DISTINCT relation, lemma
MATCH (lemma)<-[:HAS_WORD]-(rule)-[candidacy:CANDIDATE_FOR]->(relation)
WHERE coalesce(candidacy.origin, '') <> 'general'
RETURN collect(DISTINCT rule.id) AS rules
