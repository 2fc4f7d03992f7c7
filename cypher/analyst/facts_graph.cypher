// Draw a relation's surest asserted facts as edges, first those of the entities with most.
// $relation: the relation's name
// $limit = 15: at most this many facts
MATCH (fact:Fact {relation: $relation}) WHERE fact.asserted
WITH fact ORDER BY fact.confidence DESC, fact.id LIMIT 1000 + $limit
MATCH (one)<-[:ARG]-(fact)-[:ARG]->(other)
WITH fact, one, other
MATCH path = (one)-[{fact: fact.id}]->(other)
WITH one, path ORDER BY fact.confidence DESC, fact.id
WITH one, collect(path) AS paths ORDER BY size(paths) DESC, one.name, one.id
WITH collect(paths) AS groups
// Once every entity has had its five, the rest follow.
UNWIND [paths IN groups | paths[..5]] + [paths IN groups | paths[5..]] AS paths
UNWIND paths AS path
RETURN path LIMIT $limit
