// WordNet's nodes that have no edge but its own, and nothing of a user's.
MATCH (node:Relgraph&(Synset|Lemma) {source: "wordnet"})
WHERE size(labels(node)) = 2 AND all(name IN keys(node) WHERE name IN $own)
  AND NOT EXISTS { (node)-[edge]-() WHERE NOT coalesce(edge.source, '') IN ['wordnet', 'gloss'] }
RETURN collect(node.key) AS keys
