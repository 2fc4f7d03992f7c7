// The names of all relations.
MATCH (relation:Relation:Relgraph)
RETURN relation.name AS name
