// Setting a property locks the node until the transaction ends, so a second loader waits here.
MERGE (marker:Relgraph {key: "meta:wordnet"})
SET marker:Meta, marker.version = "3.0"
