// Select rules for a relation.
MATCH (relation:Relgraph {key: 'relation:' + $relation})
UNWIND $rows AS row
MATCH (rule:Relgraph {key: 'rule:' + row.id})
CREATE (rule)-[:SELECTED_FOR {method: $method, confidence: row.confidence}]->(relation)
