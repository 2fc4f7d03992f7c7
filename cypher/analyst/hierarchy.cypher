// The entailment hierarchy under a relation's base pattern: a row for each group of equivalent rules.
// `entails` leaves out what transitivity implies. Chains may pass through rules that are not shown.
// $relation: the relation's name
// $limit = 40: at most this many rules, first the surest selected ones that match some text
MATCH (:Relgraph {key: 'relation:' + $relation})-[:BASE]->(base)
// DISTINCT straight after an expansion makes it a breadth-first search that meets each rule once.
MATCH (base)<-[edges:ENTAILS*0..]-(rule)
WHERE all(edge IN edges WHERE coalesce(startNode(edge).verdict, '') <> 'reject')
WITH DISTINCT base, rule
MATCH (rule)-[candidacy:CANDIDATE_FOR]->()
OPTIONAL MATCH (rule)-[selection:SELECTED_FOR]->()
WITH *, candidacy.matches AS matches, selection IS NOT NULL AS selected
ORDER BY rule = base DESC, selected DESC, matches > 0 DESC, selection.confidence DESC, matches DESC, rule.id
LIMIT $limit
WITH collect(rule) AS shown, collect(coalesce(matches, 0)) AS matches, collect(selected) AS selected

// Rules are now their places in `shown`. above[i] lists those that rule i entails, itself too.
WITH *, range(0, size(shown) - 1) AS places
WITH *, COLLECT {
  UNWIND shown AS rule
  // A search from both ends meets far fewer rules than one that lists all that a rule entails.
  RETURN COLLECT {
    UNWIND places AS j WITH j, shown[j] AS other
    MATCH chain = shortestPath((rule)-[:ENTAILS*0..]->(other))
    WHERE all(edge IN relationships(chain) WHERE coalesce(startNode(edge).verdict, '') <> 'reject')
    RETURN j
  }
} AS above
WITH *, [i IN places | [j IN above[i] WHERE i IN above[j]]] AS equivalent
UNWIND [i IN places WHERE equivalent[i][0] = i] AS group
WITH *, [j IN above[group] WHERE equivalent[j][0] = j AND j <> group] AS higher
WITH *, [j IN higher WHERE none(k IN higher WHERE k <> j AND j IN above[k])] AS next
RETURN group, [i IN equivalent[group] | shown[i].text] AS rules,
  [j IN next | shown[j].text] AS entails, next AS entailed_groups,
  reduce(sum = 0, i IN equivalent[group] | sum + matches[i]) AS matches,
  [i IN equivalent[group] | selected[i]] AS selected
ORDER BY size(higher), group
