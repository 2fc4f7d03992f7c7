// Every node. Many go in a row, because the driver's time goes by the row.
MATCH (node)
WITH collect(node) AS nodes
UNWIND range(0, size(nodes) - 1, 200) AS first
RETURN [node IN nodes[first..first + 200] | [labels(node), elementId(node), properties(node)]] AS rows
