// How much of WordNet the graph has. Neo4j keeps the count of hypernyms ready.
MATCH (marker:Relgraph {key: "meta:wordnet"})
CALL () { MATCH ()-[edge:HYPERNYM]->() RETURN count(edge) AS hypernyms }
RETURN coalesce(marker.loaded, false) AS whole, marker.words AS words, hypernyms,
  coalesce(marker.typed, false) AS typed
