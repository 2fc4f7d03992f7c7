// Empty a relation's selection, and name the method that is about to fill it.
MATCH (relation:Relgraph {key: 'relation:' + $relation})
SET relation.method = $method
REMOVE relation.min_confidence
WITH relation
MATCH (relation)<-[selected:SELECTED_FOR]-(:Relgraph)
DELETE selected
