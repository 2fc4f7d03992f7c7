// Each relation's properties, among them a stamp for each step that is finished.
MATCH (relation:Relation:Relgraph)
RETURN properties(relation) AS relation
