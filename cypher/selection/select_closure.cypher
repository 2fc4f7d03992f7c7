// Every rule that entails the base pattern, or a rule that a user accepted, by any chain.
// No chain passes a rejected rule. Teacher edges, and the least confidence, count if $taught.
// DISTINCT straight after the expansion makes it a breadth-first search that meets each rule once.
// Without it Neo4j lists every path, and on a cyclic graph never ends.
MATCH (relation:Relgraph {key: 'relation:' + $relation})
CALL (relation) {
  MATCH (relation)-[:BASE]->(goal) RETURN goal
  UNION
  MATCH (relation)<-[:CANDIDATE_FOR]-(goal {verdict: 'accept'}) RETURN goal
}
MATCH (goal)<-[edges:ENTAILS*0..]-(rule)
WHERE all(edge IN edges WHERE ($taught OR edge.engine <> 'teacher')
                              AND coalesce(startNode(edge).verdict, '') <> 'reject')
WITH DISTINCT relation, rule
MATCH (rule)-[candidacy:CANDIDATE_FOR]->()
WHERE CASE rule.verdict WHEN 'accept' THEN true WHEN 'reject' THEN false
      ELSE NOT $taught OR coalesce(candidacy.confidence, 1) >= $least END
RETURN collect([rule.id, candidacy.confidence]) AS rules
