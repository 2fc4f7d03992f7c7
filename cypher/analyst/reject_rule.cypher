// Take a rule out. This one writes; the next `relgraph run` or `extract` updates the facts.
// $relation: the relation's name
// $rule: the rule's text or id
MATCH (:Relgraph {key: 'relation:' + $relation})<-[:CANDIDATE_FOR]-(rule)
WHERE $rule IN [rule.id, rule.text]
SET rule.verdict = 'reject'
RETURN rule.id AS id, rule.text AS rule, COUNT { (rule)<-[:FOUND_BY]-() } AS facts
