// The rules that the engine says entail the base pattern directly, whatever the optimiser kept.
MATCH (rule:Rule)-[candidacy:CANDIDATE_FOR]->(:Relgraph {key: 'relation:' + $relation})
WHERE CASE rule.verdict WHEN 'accept' THEN true WHEN 'reject' THEN false
      ELSE rule.direct_entails END
RETURN rule.id AS id, coalesce(candidacy.confidence, rule.direct_probability, $unknown) AS confidence
