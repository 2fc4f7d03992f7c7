// Delete documents whose evidence has been cleared.
UNWIND $rows AS key
MATCH (document:Relgraph {key: key})
DETACH DELETE document
