// Remove documents' evidence, and return the facts hit. A user's properties on it wait on a note.
UNWIND $rows AS key
MATCH (:Relgraph {key: key})-[:HAS_SENTENCE]->(sentence:Relgraph)<-[evidence:STATED_IN]-(fact:Relgraph)
WITH fact, evidence, sentence,
  $own + evidence.roles + [role IN evidence.roles | role + '_iso']
    + coalesce(evidence.derived, []) AS own
FOREACH (once IN [name IN keys(evidence) WHERE NOT name IN own][..1] |
  CREATE (fact)-[note:RELGRAPH_NOTE]->(sentence)
  SET note = properties(evidence), note.was_offset = evidence.starts[0] - sentence.start
  FOREACH (name IN own | REMOVE note[name]))
DELETE evidence
RETURN collect(DISTINCT [fact.key, fact.relation]) AS facts
