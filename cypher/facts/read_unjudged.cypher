// Some of a relation's asserted facts that have no verdict. Ids are digests, so it is a fair sample.
MATCH (fact:Fact {relation: $relation})
WHERE fact:Relgraph AND fact.asserted AND fact.recorded_verdict IS NULL
WITH fact ORDER BY fact.id LIMIT $limit
RETURN collect([fact.id, fact.confidence, [(fact)-[:FOUND_BY]->(rule) | rule.id]]) AS facts
