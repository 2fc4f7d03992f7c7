// Why a rule is in or out: its verdict, what teaching made of it, and its shortest chain to the base.
// $relation: the relation's name
// $rule: the rule's text or id
MATCH (relation:Relgraph {key: 'relation:' + $relation})
OPTIONAL MATCH (known:Relgraph {key: 'rule:' + $rule})
UNWIND CASE WHEN known IS NULL THEN COLLECT { MATCH (relation)<-[:CANDIDATE_FOR]-(rule {text: $rule}) RETURN rule }
       ELSE [known] END AS rule
MATCH (rule)-[candidacy:CANDIDATE_FOR]->(relation)
OPTIONAL MATCH (rule)-[selection:SELECTED_FOR]->(relation)
WITH *, head(COLLECT {
  MATCH (relation)-[:BASE]->(base)
  MATCH chain = shortestPath((rule)-[:ENTAILS*0..]->(base))
  WHERE all(edge IN relationships(chain) WHERE coalesce(startNode(edge).verdict, '') <> 'reject')
  RETURN relationships(chain)
}) AS chain
RETURN rule.id AS id, rule.text AS rule, selection IS NOT NULL AS selected,
  CASE
    WHEN rule.verdict IN ['accept', 'reject'] THEN 'a user ' + rule.verdict + 'ed it'
    WHEN relation.method IS NULL THEN 'no rules have been selected yet'
    WHEN NOT relation.method IN ['taught', 'graph']
      THEN CASE WHEN selection IS NULL THEN 'it fails' ELSE 'it passes' END + ' the method ' + relation.method
    WHEN chain = [] THEN 'it is the base pattern'
    WHEN selection IS NOT NULL AND chain IS NULL THEN 'it entails an accepted rule'
    WHEN selection IS NOT NULL THEN 'it entails the base pattern'
    WHEN chain IS NULL THEN 'no chain of entailments leads from it to the base pattern'
    WHEN relation.method = 'graph' THEN "its chain needs a teacher's edge, which this method ignores"
    ELSE 'it entails the base pattern, but teaching doubts it'
  END AS why,
  coalesce(selection.confidence, candidacy.confidence) AS confidence,
  candidacy.matches AS matches, candidacy.reason AS teaching,
  [edge IN chain | edge {entails: endNode(edge).text, .probability, .engine, .reason}] AS chain
ORDER BY id
