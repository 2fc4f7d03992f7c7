// Make ENTAILS the graph that a method follows, and ENTAILS_OTHERWISE the other one.
MATCH (:Relgraph {key: 'relation:' + $relation})<-[:CANDIDATE_FOR]-(premise)
MATCH (premise)-[edge:ENTAILS|ENTAILS_OTHERWISE]->(hypothesis)
WITH *, (edge.method = 'taught') = ($method = 'taught') AS shown
WHERE shown <> (type(edge) = 'ENTAILS')
FOREACH (_ IN CASE WHEN shown THEN [1] END |
  CREATE (premise)-[moved:ENTAILS]->(hypothesis) SET moved = properties(edge))
FOREACH (_ IN CASE WHEN NOT shown THEN [1] END |
  CREATE (premise)-[moved:ENTAILS_OTHERWISE]->(hypothesis) SET moved = properties(edge))
DELETE edge
