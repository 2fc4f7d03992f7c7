// The facts that a part of a document states, but for the rejected.
MATCH (:Relgraph {key: $key})-[:HAS_SENTENCE]->(sentence)<-[evidence:STATED_IN]-(fact:Relgraph)
WHERE coalesce(fact.recorded_verdict, '') <> 'reject' AND $start <= sentence.start < $end
RETURN fact.id AS id ORDER BY sentence.start, id
