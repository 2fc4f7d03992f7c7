// The papers' baseline: every candidate of their kind, unless a user rejected it.
MATCH (rule:Rule)-[candidacy:CANDIDATE_FOR]->(:Relgraph {key: 'relation:' + $relation})
WHERE CASE rule.verdict WHEN 'accept' THEN true WHEN 'reject' THEN false
      ELSE candidacy.origin <> 'general' END
RETURN rule.id AS id, coalesce(candidacy.confidence, rule.direct_probability, $unknown) AS confidence
