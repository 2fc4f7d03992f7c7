// Forget the senses counted for a relation's rules.
MATCH (:Relgraph {key: 'relation:' + $relation})<-[:CANDIDATE_FOR]-(:Relgraph)-[use:USES_SENSE]->(:Relgraph)
DELETE use
