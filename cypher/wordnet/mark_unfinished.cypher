// Creates nothing, so it works on a server that is full.
MATCH (marker:Relgraph {key: "meta:wordnet"})
REMOVE marker.loaded, marker.words
