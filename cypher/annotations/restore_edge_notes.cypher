// Put users' properties back on the evidence and the plain edges that have returned.
MATCH (fact:Relgraph)-[note:RELGRAPH_NOTE]->(place:Relgraph)
CALL (fact, note, place) {
  MATCH (fact)-[edge:STATED_IN]->(place)
  // One sentence may state a fact twice.
  RETURN edge ORDER BY abs(edge.starts[0] - place.start - note.was_offset) LIMIT 1
  UNION
  WITH fact WHERE fact = place
  MATCH (one:Relgraph)<-[:ARG]-(fact)-[:ARG]->(other:Relgraph)
  WITH fact, one, other
  MATCH (one)-[edge {fact: fact.id}]->(other)
  WHERE type(edge) = $types[fact.relation]
  RETURN edge
}
WITH note, edge, properties(edge) AS fresh
SET edge += properties(note)
SET edge += fresh, edge.was_offset = null
// Where a derived property has the name of the user's, theirs stands.
FOREACH (name IN [each IN fresh.derived WHERE each IN keys(note)] | SET edge[name] = note[name])
SET edge.derived = [name IN fresh.derived WHERE NOT name IN keys(note)]
DELETE note
