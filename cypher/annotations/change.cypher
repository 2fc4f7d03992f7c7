UNWIND $rows AS row
MATCH (node:Relgraph {key: row.key})
SET node += row.changes
