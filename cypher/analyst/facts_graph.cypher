// Draw a relation's surest asserted facts, each as one edge between its entities.
// $relation: the relation's name
// $limit = 50: at most this many facts
MATCH (fact:Fact {relation: $relation}) WHERE fact.asserted
WITH fact ORDER BY fact.confidence DESC, fact.id LIMIT $limit
MATCH (one)<-[:ARG]-(fact)-[:ARG]->(other)
WITH fact, one, other
MATCH path = (one)-[{fact: fact.id}]->(other)
RETURN path
