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
    WHEN selection IS NOT NULL THEN CASE
      WHEN NOT relation.method IN ['taught', 'graph'] THEN 'it passes the method ' + relation.method
      WHEN chain = [] THEN 'it is the base pattern'
      WHEN chain IS NULL THEN 'it entails an accepted rule'
      WHEN chain[0].engine = 'teacher' THEN 'by all the evidence, enough of its matches are right'
      WHEN size(chain) > 1 THEN 'it entails the selected rule "' + endNode(chain[0]).text + '"'
      ELSE 'it entails the base pattern' END
    WHEN relation.method = 'taught' AND chain IS NULL AND candidacy.confidence IS NOT NULL THEN CASE
      WHEN candidacy.needless AND candidacy.confidence >= 0.25 THEN 'it finds no fact that other rules miss'
      WHEN coalesce(candidacy.weighed_confidence, candidacy.confidence) < 0.25
        THEN 'by all the evidence, too few of its matches are right'
      ELSE 'the optimiser left it out, since rules that entail it are wrong' END
    WHEN relation.method <> 'taught' AND candidacy.origin = 'general'
      THEN 'it is a generalised rule, which the method ' + relation.method + ' does not use'
    WHEN relation.method IN ['taught', 'graph'] AND chain IS NULL
      THEN 'no chain of entailments leads from it to the base pattern'
    ELSE CASE relation.method
      WHEN 'pairwise' THEN 'the engine does not find that it entails the base pattern directly'
      WHEN 'frequency' THEN 'it is too rare, or more frequent in another relation of the same types'
      WHEN 'semantic' THEN "none of its words has a sense in the relation's subgraph"
      WHEN 'frequency+semantic' THEN 'it fails the frequency filter or the semantic filter'
      ELSE 'the rules have changed since they were selected' END
  END AS why,
  coalesce(selection.confidence, candidacy.weighed_confidence, candidacy.confidence) AS confidence,
  round(candidacy.weight + coalesce(candidacy.shift, 0), 3) AS weight,
  candidacy.matches AS matches, candidacy.reason AS teaching,
  [edge IN chain | edge {entails: endNode(edge).text, .probability, .engine, .reason}] AS chain
ORDER BY id
