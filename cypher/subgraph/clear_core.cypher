// Take away a relation's subgraph, and note the settings of the next one.
MATCH (relation:Relgraph {key: 'relation:' + $relation})
SET relation.k = $k, relation.sources = $sources
WITH relation
MATCH (relation)-[core:CORE]->(:Relgraph)
DELETE core
