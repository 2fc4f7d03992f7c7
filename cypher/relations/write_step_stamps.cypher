// Mark a relation's steps as finished, or with null as unfinished.
MATCH (relation:Relgraph {key: 'relation:' + $relation})
SET relation += $stamps
