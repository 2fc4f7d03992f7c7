// Remove a relation. Its rules are pruned once no fact cites them.
MATCH (relation:Relgraph {key: 'relation:' + $name})
DETACH DELETE relation
