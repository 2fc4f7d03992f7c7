// A relation's candidate rules with what the entailment step needs, the most frequent first.
MATCH (rule:Rule)-[candidacy:CANDIDATE_FOR]->(relation:Relgraph {key: 'relation:' + $relation})
OPTIONAL MATCH (relation)-[:BASE]->(base)
RETURN rule.id AS id, rule.text AS text, rule.pattern AS pattern, rule.verdict AS verdict,
       candidacy.origin AS origin, candidacy.frequency AS frequency, candidacy.matches AS matches,
       candidacy.confidence AS confidence, candidacy.reason AS reason,
       coalesce(rule = base, false) AS is_base
ORDER BY frequency DESC, matches DESC, id
