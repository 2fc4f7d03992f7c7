MATCH (marker:Relgraph {key: "meta:wordnet"})
SET marker.loaded = true
