// Store what the engine said of each rule against the base pattern, before any optimiser.
UNWIND $rows AS row
MATCH (rule:Relgraph {key: 'rule:' + row.rule})
SET rule.direct_probability = row.probability,
    rule.direct_reason = row.reason,
    rule.direct_entails = row.entails
