// Web-DARE's FO filter: the rules that are frequent enough, and whose relative frequency is no
// higher in another relation with the same role types.
MATCH (own:Relgraph {key: 'relation:' + $relation})
MATCH (relation:Relation:Relgraph)
WHERE relation.types = own.types
CALL (relation) {
  MATCH (relation)<-[candidacy:CANDIDATE_FOR]-()
  WHERE coalesce(candidacy.origin, '') <> 'general'
  RETURN sum(candidacy.frequency) AS total
}
MATCH (relation)<-[candidacy:CANDIDATE_FOR]-(rule)
WHERE coalesce(candidacy.origin, '') <> 'general'
  AND (relation <> own OR candidacy.frequency >= $min_frequency)
WITH relation = own AS is_own, rule,
  CASE total WHEN 0 THEN 0.0 ELSE toFloat(candidacy.frequency) / total END AS share
WITH rule.pattern AS pattern, max(share) AS highest,
  max(CASE WHEN is_own THEN share END) AS own_share,
  max(CASE WHEN is_own THEN rule.id END) AS id
WHERE own_share = highest
RETURN collect(id) AS rules
