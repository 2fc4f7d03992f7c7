// Draw the entailment hierarchy: equivalent rules around one of them, and no edge that others imply.
// $relation: the relation's name
// $limit = 15: the surest selected rules that match some text; those on their chains are added
MATCH (relation:Relgraph {key: 'relation:' + $relation})-[:BASE]->(base)
MATCH (relation)<-[selection:SELECTED_FOR]-(rule)-[candidacy:CANDIDATE_FOR]->()
WITH base, rule, selection.confidence AS confidence, candidacy.matches AS matches
ORDER BY rule = base DESC, matches > 0 DESC, confidence DESC, matches DESC, rule.id LIMIT $limit
MATCH chain = shortestPath((rule)-[:ENTAILS*0..]->(base))
WHERE all(edge IN relationships(chain) WHERE coalesce(startNode(edge).verdict, '') <> 'reject')
UNWIND nodes(chain) AS step
WITH collect(DISTINCT step) AS shown

// Rules are now their places in `shown`. above[i] lists those that rule i entails, itself too.
WITH *, range(0, size(shown) - 1) AS places
WITH *, COLLECT {
  UNWIND shown AS rule
  RETURN COLLECT {
    UNWIND places AS j WITH j, shown[j] AS other
    MATCH chain = shortestPath((rule)-[:ENTAILS*0..]->(other)) WHERE all(n IN nodes(chain) WHERE n IN shown)
    RETURN j
  }
} AS above
WITH *, [i IN places | [j IN above[i] WHERE i IN above[j]]] AS equivalent
UNWIND [i IN places WHERE equivalent[i][0] = i] AS group
WITH *, [i IN equivalent[group] | shown[i]] AS rules,
  [j IN above[group] WHERE equivalent[j][0] = j AND j <> group] AS higher
RETURN rules,
  // Within the group, the ways to its first rule and back.
  COLLECT {
    UNWIND rules[1..] AS rule UNWIND [[rule, rules[0]], [rules[0], rule]] AS ends
    WITH ends[0] AS one, ends[1] AS other
    MATCH chain = shortestPath((one)-[:ENTAILS*]->(other)) WHERE all(n IN nodes(chain) WHERE n IN rules)
    UNWIND relationships(chain) AS edge RETURN DISTINCT edge
  } AS within,
  // The most probable edge to each group directly above.
  COLLECT {
    UNWIND [j IN higher WHERE none(k IN higher WHERE k <> j AND j IN above[k])] AS j
    UNWIND rules AS rule
    MATCH (rule)-[edge:ENTAILS]->(other) WHERE other IN [i IN equivalent[j] | shown[i]]
    WITH j, edge ORDER BY edge.probability DESC
    WITH j, collect(edge)[0] AS edge RETURN edge
  } AS upward
