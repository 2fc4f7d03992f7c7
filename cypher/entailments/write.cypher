// Store the edges of the graph of $method. Their closure is not stored: queries follow the chains.
// ENTAILS is the graph that the relation's selection follows.
MATCH (relation:Relgraph {key: 'relation:' + $relation})
WITH (coalesce(relation.method, 'taught') = 'taught') = ($method = 'taught') AS shown
UNWIND $rows AS row
MATCH (premise:Relgraph {key: 'rule:' + row.premise})
MATCH (hypothesis:Relgraph {key: 'rule:' + row.hypothesis})
WITH *, row {.probability, .reason, .engine, optimizer: $optimizer, method: $method} AS its
FOREACH (_ IN CASE WHEN shown THEN [1] END |
  CREATE (premise)-[edge:ENTAILS]->(hypothesis) SET edge = its)
FOREACH (_ IN CASE WHEN NOT shown THEN [1] END |
  CREATE (premise)-[edge:ENTAILS_OTHERWISE]->(hypothesis) SET edge = its)
