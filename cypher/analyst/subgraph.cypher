// Draw a relation's subgraph: its senses, the links among them, and a selected rule that uses each.
// $relation: the relation's name
// $limit = 20: at most this many senses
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
    RETURN path ORDER BY use.count DESC, size(rule.text) LIMIT 1
  } AS rules
