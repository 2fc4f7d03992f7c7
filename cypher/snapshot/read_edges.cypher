MATCH ()-[edge]->()
WITH collect(edge) AS edges
UNWIND range(0, size(edges) - 1, 200) AS first
RETURN [edge IN edges[first..first + 200] |
  [type(edge), elementId(startNode(edge)), elementId(endNode(edge)), properties(edge)]] AS rows
