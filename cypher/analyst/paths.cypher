// The shortest paths of asserted facts between two entities, in either direction.
// $from: an entity's name, as find_entities gives it
// $to: another entity's name
// $limit = 10: at most this many paths
MATCH (start:Entity:Relgraph {name: $from}), (end:Entity:Relgraph {name: $to}) WHERE start <> end
WITH start, end
MATCH path = allShortestPaths((start)-[*]-(end))
WHERE all(edge IN relationships(path) WHERE edge.fact IS NOT NULL)
  // Two who paid the same sum, or were born in the same year, are not linked by that.
  AND none(node IN nodes(path) WHERE node <> start AND node <> end
    AND node.type IN ['MONEY', 'PERCENT', 'NUMBER', 'CARDINAL', 'DATE'])
RETURN path, length(path) AS steps LIMIT $limit
