// A relation's asserted facts that have not ended, such as who holds a post now.
// $relation: the relation's name
// $limit = 100: at most this many facts
MATCH (fact:Fact:Relgraph {relation: $relation}) WHERE fact.asserted
MATCH (one)<-[:ARG]-(fact)-[:ARG]->(other)
WITH fact, one, other
MATCH (one)-[plain {fact: fact.id}]->(other) WHERE plain.ended = false
WITH * ORDER BY one.name, other.name, fact.id LIMIT $limit
RETURN one.name AS first, other.name AS second,
  [name IN plain.derived WHERE NOT name IN ['ended', 'sentence', 'document']
    | name + ': ' + toString(plain[name])] AS further,
  fact.confidence AS confidence, fact.id AS fact
