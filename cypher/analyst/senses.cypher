// The senses in a relation's subgraph, with their glosses and the rules that use them most.
// $relation: the relation's name
// $limit = 50: at most this many senses
MATCH (relation:Relgraph {key: 'relation:' + $relation})-[core:CORE]->(synset)
WITH relation, core, synset ORDER BY core.rank LIMIT $limit
RETURN core.rank AS rank, synset.id AS synset, core.top AS top, core.count AS count,
  synset.gloss AS gloss,
  COLLECT {
    MATCH (synset)<-[use:USES_SENSE]-(rule {relation: relation.name})
    RETURN rule.text ORDER BY use.count DESC, rule.text LIMIT 3
  } AS rules
ORDER BY rank
