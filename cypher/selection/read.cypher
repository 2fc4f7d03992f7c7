// The rules selected for a relation, or those of them with $ids, the surest first.
MATCH (:Relgraph {key: 'relation:' + $relation})<-[selected:SELECTED_FOR]-(rule:Relgraph)
WHERE $ids IS NULL OR rule.id IN $ids
WITH rule, selected.confidence AS confidence ORDER BY confidence DESC, rule.text, rule.pattern
RETURN collect([rule {.relation, .pattern, .text, .words}, confidence]) AS rules
