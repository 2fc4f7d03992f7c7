// Draw a relation's subgraph: its senses, the links among them, and selected rules that use them.
// $relation: the relation's name
// $limit = 15: at most this many senses
// $rules = 3: at most this many rules for each
MATCH (relation:Relgraph {key: 'relation:' + $relation})-[core:CORE]->(synset)
WITH * ORDER BY core.rank LIMIT $limit
WITH relation, collect(synset) AS shown
UNWIND shown AS synset
RETURN synset, [path = (relation)-[:CORE {top: true}]->(synset) | path] AS core,
  // One link for each pair, a pointer before a gloss link: two synsets can have a dozen.
  COLLECT {
    MATCH (synset)-[link]-(other)
    WHERE other IN shown AND other.id < synset.id AND link.source IN relation.sources
    WITH * ORDER BY link:GLOSS, type(link)
    WITH other, collect(link)[0] AS link RETURN link
  } AS links,
  COLLECT {
    MATCH path = (synset)<-[use:USES_SENSE]-(rule {relation: relation.name})
    WHERE use.count > 0 AND (rule)-[:SELECTED_FOR]->()
    WITH rule.text AS text, collect(path)[0] AS path, sum(use.count) AS uses
    RETURN path ORDER BY uses DESC, text LIMIT $rules
  } AS rules
