// Whoever else merges this key waits until the transaction ends.
MERGE (lock:Relgraph {key: "meta:wordnet-lock"})
DELETE lock
