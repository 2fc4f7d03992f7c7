UNWIND $rows AS key
MATCH (node:Relgraph {key: key})
DETACH DELETE node
