// Empty a relation's selection, and name the method that is about to fill it.
// The least confidence of a taught rule is kept for `why_rule`.
MATCH (relation:Relgraph {key: 'relation:' + $relation})
SET relation.method = $method, relation.min_confidence = $least
WITH relation
MATCH (relation)<-[selected:SELECTED_FOR]-(:Relgraph)
DELETE selected
