// Make sure that the rules which facts cite are there, also in a graph that was wiped.
UNWIND $rows AS row
MERGE (rule:Relgraph {key: 'rule:' + row.id})
ON CREATE SET rule:Rule, rule += row
