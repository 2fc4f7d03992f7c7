// Select rules for a relation.
MATCH (relation:Relgraph {key: 'relation:' + $relation})
UNWIND $rows AS row
MATCH (rule:Relgraph {key: 'rule:' + row.id})
WITH *, head([(rule)-[candidacy:CANDIDATE_FOR]->() WHERE $method = 'taught'
              | round(candidacy.weight + coalesce(candidacy.shift, 0), 3)]) AS weight
CREATE (rule)-[:SELECTED_FOR {method: $method, confidence: row.confidence, weight: weight}]->(relation)
