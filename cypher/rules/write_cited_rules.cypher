// Make sure that the rules which facts cite are there, also in a graph that was wiped.
UNWIND $rows AS row
MERGE (rule:Relgraph {key: 'rule:' + row.id})
WITH rule, row WHERE NOT rule:Rule
SET rule:Rule, rule += row
REMOVE rule:SetAside, rule.was_roles
