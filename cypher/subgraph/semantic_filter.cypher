// Algorithm 2 of Moro et al. 2013: the rules with a word that names a synset of the subgraph.
MATCH (relation:Relgraph {key: 'relation:' + $relation})-[:CORE]->()<-[sense:SENSE]-(lemma)
WHERE sense.source IN relation.sources + 'wordnet'
WITH DISTINCT relation, lemma
MATCH (lemma)<-[:HAS_WORD]-(rule)
// In one MATCH with the line above, the planner would walk every candidate for each lemma.
WITH DISTINCT relation, rule
MATCH (rule)-[candidacy:CANDIDATE_FOR]->(relation)
WHERE coalesce(candidacy.origin, '') <> 'general'
RETURN collect(rule.id) AS rules
