// The candidates of a relation that have a verdict.
MATCH (:Relgraph {key: 'relation:' + $relation})<-[:CANDIDATE_FOR]-(rule:Relgraph)
WHERE rule.verdict IN ['accept', 'reject']
RETURN rule {.relation, .pattern, .text, .words} AS rule, rule.verdict = 'accept' AS accept
ORDER BY rule.pattern
