// Every rule that entails the base pattern, or a rule that a user accepted, by any chain in the graph
// of $method. No chain passes a rejected rule.
// DISTINCT straight after the expansion makes it a breadth-first search that meets each rule once.
// Without it Neo4j lists every path, and on a cyclic graph never ends.
MATCH (relation:Relgraph {key: 'relation:' + $relation})
CALL (relation) {
  MATCH (relation)-[:BASE]->(goal) RETURN goal
  UNION
  MATCH (relation)<-[:CANDIDATE_FOR]-(goal {verdict: 'accept'}) RETURN goal
}
MATCH (goal)<-[edges:ENTAILS|ENTAILS_OTHERWISE*0..]-(rule)
WHERE all(edge IN edges WHERE coalesce(edge.method, $method) = $method
                              AND coalesce(startNode(edge).verdict, '') <> 'reject')
WITH DISTINCT relation, rule
MATCH (rule)-[candidacy:CANDIDATE_FOR]->()
WHERE coalesce(rule.verdict, '') <> 'reject'
RETURN collect([rule.id, coalesce(CASE $method WHEN 'taught' THEN candidacy.weighed_confidence END,
                                  candidacy.confidence)]) AS rules
