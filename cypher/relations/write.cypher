// Store a relation's definition.
MERGE (relation:Relgraph {key: 'relation:' + $name})
SET relation:Relation, relation.name = $name, relation += $properties
REMOVE relation:SetAside
