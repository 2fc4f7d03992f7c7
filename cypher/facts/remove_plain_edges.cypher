// Remove the plain edges that no longer hold. $types gives each relation's edge type.
UNWIND $rows AS key
MATCH (fact:Relgraph {key: key})
WITH fact
MATCH (one:Relgraph)<-[:ARG]-(fact)-[:ARG]->(other:Relgraph)
WITH fact, one, other
MATCH (one)-[plain {fact: fact.id}]->(other)
WHERE type(plain) IN [name IN keys($types) | $types[name]]
  AND (NOT fact.asserted OR type(plain) <> $types[fact.relation])
// A user's properties on the edge wait on a note.
WITH fact, plain, ['fact', 'confidence', 'derived'] + coalesce(plain.derived, []) AS own
FOREACH (once IN [name IN keys(plain) WHERE NOT name IN own][..1] |
  CREATE (fact)-[note:RELGRAPH_NOTE]->(fact)
  SET note = properties(plain)
  FOREACH (name IN own | REMOVE note[name]))
DELETE plain
