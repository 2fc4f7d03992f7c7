// A relation's candidate rules with what the entailment step needs, the most frequent first.
MATCH (relation:Relgraph {key: 'relation:' + $relation})
// The words that name a synset of its subgraph, as in Algorithm 2 of Moro et al. 2013.
WITH relation, COLLECT {
  MATCH (relation)-[:CORE]->()<-[sense:SENSE]-(lemma)
  WHERE sense.source IN relation.sources + 'wordnet'
  RETURN DISTINCT substring(lemma.key, size('lemma:'))
} AS core
MATCH (rule:Rule)-[candidacy:CANDIDATE_FOR]->(relation)
OPTIONAL MATCH (relation)-[:BASE]->(base)
RETURN rule.id AS id, rule.text AS text, rule.pattern AS pattern, rule.verdict AS verdict,
       candidacy.origin AS origin, candidacy.frequency AS frequency, candidacy.matches AS matches,
       candidacy.confidence AS confidence, candidacy.reason AS reason,
       coalesce(candidacy.judged, 0) AS judged, coalesce(candidacy.needless, false) AS is_needless,
       any(word IN rule.words WHERE word IN core) AS in_subgraph,
       coalesce(rule = base, false) AS is_base
ORDER BY frequency DESC, matches DESC, id
