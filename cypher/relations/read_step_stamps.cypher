// A relation's properties, among them a stamp for each step that is finished.
MATCH (relation:Relgraph {key: 'relation:' + $relation})
RETURN properties(relation) AS properties
