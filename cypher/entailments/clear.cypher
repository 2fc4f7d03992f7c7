// Remove a relation's entailment edges and the engine's direct decisions.
MATCH (rule:Rule)-[:CANDIDATE_FOR]->(:Relgraph {key: 'relation:' + $relation})
REMOVE rule.direct_probability, rule.direct_reason, rule.direct_entails
WITH rule
MATCH (rule)-[edge:ENTAILS]->(:Relgraph)
DELETE edge
