// A relation's subgraph, the top synsets first.
MATCH (:Relgraph {key: 'relation:' + $relation})-[core:CORE]->(synset)
RETURN synset.id AS id, synset.gloss AS gloss, core.count AS count, core.rank AS rank, core.top AS top
ORDER BY rank
