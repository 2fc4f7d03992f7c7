// Take out of the subgraphs the synsets that no rule of their relation uses any more.
MATCH (relation:Relation:Relgraph)-[core:CORE]->(synset:Relgraph)
WHERE NOT (synset)<-[:USES_SENSE]-()-[:CANDIDATE_FOR]->(relation)
DELETE core
