// The rules that yield most facts, and how many of those no other rule finds.
// $relation: the relation's name
// $limit = 20: at most this many rules
MATCH (:Relgraph {key: 'relation:' + $relation})<-[selection:SELECTED_FOR]-(rule)
WITH rule, selection, COUNT { (rule)<-[:FOUND_BY]-() } AS facts WHERE facts > 0
ORDER BY facts DESC, rule.text, rule.id LIMIT $limit
RETURN rule.id AS id, rule.text AS rule, selection.confidence AS confidence, facts,
  COUNT { (rule)<-[:FOUND_BY]-(fact) WHERE COUNT { (fact)-[:FOUND_BY]->() } = 1 } AS only_by_it
ORDER BY facts DESC, rule, id
