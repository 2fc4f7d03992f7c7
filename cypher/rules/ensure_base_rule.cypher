// Give a relation that has no base pattern this one.
MATCH (relation:Relgraph {key: 'relation:' + $relation}), (rule:Relgraph {key: 'rule:' + $rule})
WHERE NOT (relation)-[:BASE]->()
CREATE (relation)-[:BASE]->(rule)
SET rule:BasePattern
