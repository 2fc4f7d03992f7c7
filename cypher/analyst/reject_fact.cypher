// Take a fact out. This one writes; the next command that writes or exports records the verdict.
// $fact: the fact's id
MATCH (fact:Relgraph {key: 'fact:' + $fact}) WHERE fact:Fact
SET fact.verdict = 'reject', fact.asserted = false
WITH fact
CALL (fact) {
  MATCH (one)<-[:ARG]-(fact)-[:ARG]->(other), (one)-[plain {fact: fact.id}]->(other)
  // An edge with a user's own properties waits for that command, which keeps them.
  WHERE all(name IN keys(plain) WHERE name IN ['fact', 'confidence', 'derived'] + plain.derived)
  DELETE plain
}
RETURN fact.id AS id, fact.relation AS relation, fact.caption AS fact
