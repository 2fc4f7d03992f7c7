// Remove a relation's entailment edges, and the evidence that came with them.
MATCH (rule:Rule)-[candidacy:CANDIDATE_FOR]->(:Relgraph {key: 'relation:' + $relation})
REMOVE rule.direct_probability, rule.direct_reason, rule.direct_entails,
       candidacy.shift, candidacy.weighed_confidence
WITH rule
MATCH (rule)-[edge:ENTAILS|ENTAILS_OTHERWISE]->(:Relgraph)
DELETE edge
