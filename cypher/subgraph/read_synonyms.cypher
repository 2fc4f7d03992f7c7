// For each word that names a synset of the subgraph, the other words for that synset.
// A word that usually means something else would make a rule that matches something else, and a
// phrase such as kick_the_bucket would match nothing: a rule's word has at most a particle.
MATCH (relation:Relgraph {key: 'relation:' + $relation})-[:CORE]->(synset)
MATCH (word)-[sense:SENSE]->(synset)<-[other:SENSE]-(synonym)
WHERE other.rank = 1 AND word <> synonym
  AND synonym.form =~ '[^_]+(_(up|down|out|off|over|away))?'
  AND sense.source IN relation.sources + 'wordnet' AND other.source IN relation.sources + 'wordnet'
RETURN DISTINCT word.form AS form, word.pos AS pos, synonym.form AS synonym, synset.id AS synset
ORDER BY form, pos, synonym, synset
