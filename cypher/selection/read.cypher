// The rules selected for a relation, the surest first.
MATCH (:Relgraph {key: 'relation:' + $relation})<-[selected:SELECTED_FOR]-(rule:Relgraph)
WITH rule, selected.confidence AS confidence ORDER BY confidence DESC, rule.text, rule.pattern
RETURN collect([rule {.relation, .pattern, .text, .words}, confidence]) AS rules
