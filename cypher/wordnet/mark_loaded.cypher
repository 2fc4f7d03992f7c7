// With $words, the graph has only what those words reach.
MERGE (marker:Relgraph {key: "meta:wordnet"})
SET marker:Meta, marker.version = "3.0", marker.loaded = $whole, marker.words = $words,
    marker.typed = true
