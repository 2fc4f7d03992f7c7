// Mark the rule that a relation's other rules must entail.
MATCH (relation:Relgraph {key: 'relation:' + $relation})
MATCH (rule:Relgraph {key: 'rule:' + $rule})
CREATE (relation)-[:BASE]->(rule)
SET rule:BasePattern
