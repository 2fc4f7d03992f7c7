MATCH (marker:Relgraph {key: "meta:wordnet"})
WHERE marker.loaded
RETURN marker.version AS version
