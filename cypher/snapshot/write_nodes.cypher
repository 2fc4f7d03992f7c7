// A row is [the node's former id, its properties].
UNWIND $rows AS row
CREATE (node:$LABELS)
SET node = row[1]
RETURN collect([row[0], elementId(node)]) AS ids
