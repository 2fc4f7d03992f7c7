// The kinds of link between some synsets of a relation's subgraph and its top synsets.
MATCH (relation:Relgraph {key: 'relation:' + $relation})-[:CORE {top: true}]->(top)
WHERE top.id IN $synsets
MATCH (top)-[link]-(synset:Synset)
WHERE synset.id IN $synsets AND link.source IN relation.sources
WITH DISTINCT top, synset, type(link) AS kind ORDER BY kind
RETURN synset.id AS synset, top.id AS top, collect(kind) AS kinds
ORDER BY synset, top
