// Store scored entailment edges. Their closure is not stored: queries follow the chains.
UNWIND $rows AS row
MATCH (premise:Relgraph {key: 'rule:' + row.premise})
MATCH (hypothesis:Relgraph {key: 'rule:' + row.hypothesis})
CREATE (premise)-[:ENTAILS {
  probability: row.probability, reason: row.reason, engine: row.engine, optimizer: $optimizer
}]->(hypothesis)
