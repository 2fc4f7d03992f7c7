// Replace the properties that nodes have from the user's files. One that the user set stands.
UNWIND $rows AS row
MATCH (node:Relgraph {key: row.key})
WITH node, row, coalesce(node.derived, []) AS before
WITH node, row, before, [name IN row.names WHERE name IN before OR node[name] IS NULL] AS names
FOREACH (name IN before | REMOVE node[name])
FOREACH (name IN names | SET node[name] = row.values[name])
SET node.derived = CASE WHEN names <> [] THEN names END
