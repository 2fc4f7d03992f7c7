// Record users' verdicts on rules. A null verdict withdraws one.
UNWIND $rows AS row
MATCH (rule:Relgraph {key: 'rule:' + row.id})
SET rule.verdict = row.verdict
