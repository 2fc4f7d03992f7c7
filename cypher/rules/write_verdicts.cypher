// Set or remove verdicts. All are also listed on the relation, so that a change which a user makes
// in Cypher shows as a difference.
MATCH (relation:Relgraph {key: 'relation:' + $relation})
SET relation.done_verdicts = $written
WITH relation
UNWIND $rows AS row
MATCH (rule:Relgraph {key: 'rule:' + row.id})
SET rule.verdict = row.verdict
