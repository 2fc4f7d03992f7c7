// The relations that have a subgraph.
MATCH (relation:Relation:Relgraph)
WHERE (relation)-[:CORE]->()
RETURN relation.name AS name, relation.types AS types, relation.sources AS sources
ORDER BY name
