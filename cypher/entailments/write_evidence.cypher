// Store what the subgraph, the engine and other rules add to what teaching found of each rule.
UNWIND $rows AS row
MATCH (rule:Relgraph {key: 'rule:' + row.rule})
MATCH (rule)-[candidacy:CANDIDATE_FOR]->()
SET candidacy.shift = row.shift, candidacy.weighed_confidence = row.confidence
