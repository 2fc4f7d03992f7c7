// Draw a relation's subgraph: its top senses, and those that WordNet links to them.
// $relation: the relation's name
// $limit = 25: at most this many senses
MATCH (relation:Relgraph {key: 'relation:' + $relation})-[core:CORE]->(synset)
WITH relation, core, synset ORDER BY core.rank LIMIT $limit
WITH relation, collect(synset) AS shown
UNWIND shown AS synset
MATCH (relation)-[core:CORE]->(synset)
// One link for each pair, a pointer before a gloss link: two synsets can have a dozen.
CALL (relation, synset, shown) {
  MATCH (synset)-[link]-(other) WHERE other IN shown AND other.id < synset.id AND link.source IN relation.sources
  WITH other, link ORDER BY type(link) = 'GLOSS', type(link)
  WITH other, collect(link)[0] AS link RETURN collect(link) AS links
}
RETURN relation, CASE WHEN core.top THEN core END AS core, synset, links ORDER BY synset.id
