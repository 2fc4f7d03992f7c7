// The rules that one selection method takes and another leaves, whichever method is active.
// $relation: the relation's name
// $first = "graph": one of taught, all, frequency, semantic, frequency+semantic, pairwise, graph
// $second = "semantic": one of taught, all, frequency, semantic, frequency+semantic, pairwise, graph
// $min_frequency = 2: as in `relgraph select`
// $limit = 50: at most this many rules, the most frequent first
MATCH (relation:Relgraph {key: 'relation:' + $relation})
UNWIND [$first, $second] AS method
WITH DISTINCT relation, method
// Each branch gives a method's rules, or one half of frequency+semantic's.
CALL (relation, method) {
  WITH * WHERE method IN ['all', 'pairwise']
  MATCH (relation)<-[candidacy:CANDIDATE_FOR]-(rule)
  WHERE CASE method WHEN 'all' THEN candidacy.origin <> 'general' ELSE rule.direct_entails END
  RETURN rule
  UNION ALL
  WITH * WHERE method IN ['taught', 'graph']
  MATCH (relation)-[end:BASE|CANDIDATE_FOR]-(goal) WHERE end:BASE OR goal.verdict = 'accept'
  MATCH (goal)<-[edges:ENTAILS|ENTAILS_OTHERWISE*0..]-(rule)
  WHERE all(edge IN edges WHERE coalesce(edge.method, method) = method
                                AND coalesce(startNode(edge).verdict, '') <> 'reject')
  WITH DISTINCT rule
  RETURN rule
  UNION ALL
  WITH * WHERE method ENDS WITH 'semantic'
  MATCH (relation)-[:CORE]->()<-[sense:SENSE]-(lemma) WHERE sense.source IN relation.sources + 'wordnet'
  WITH DISTINCT lemma
  MATCH (lemma)<-[:HAS_WORD]-(rule {relation: relation.name})
  WITH DISTINCT rule WHERE EXISTS { (rule)-[candidacy:CANDIDATE_FOR]->() WHERE candidacy.origin <> 'general' }
  RETURN rule
  UNION ALL
  WITH * WHERE method STARTS WITH 'frequency'
  MATCH (rival:Relation:Relgraph {types: relation.types})
  CALL (rival) {
    MATCH (rival)<-[candidacy:CANDIDATE_FOR]-() WHERE candidacy.origin <> 'general'
    RETURN sum(candidacy.frequency) AS total
  }
  MATCH (rival)<-[candidacy:CANDIDATE_FOR]-(rule)
  WHERE candidacy.origin <> 'general' AND (rival <> relation OR candidacy.frequency >= $min_frequency)
  WITH rule, rival = relation AS own, CASE total WHEN 0 THEN 0.0 ELSE 1.0 * candidacy.frequency / total END AS share
  ORDER BY share DESC, own DESC
  WITH rule.pattern AS pattern, collect(rule)[0] AS rule WHERE rule.relation = relation.name
  RETURN rule
}
WITH rule, method, count(*) AS halves WHERE halves = size(split(method, '+'))
WITH rule, collect(method) AS methods
// Every method obeys a verdict.
WHERE size(methods) = 1 AND $first <> $second AND NOT coalesce(rule.verdict, '') IN ['accept', 'reject']
MATCH (rule)-[candidacy:CANDIDATE_FOR]->()
RETURN rule.id AS id, rule.text AS rule, methods[0] AS only_in, candidacy.matches AS matches
ORDER BY matches DESC, rule, id LIMIT $limit
