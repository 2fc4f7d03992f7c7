// Delete facts that have no evidence left.
MATCH (fact:Fact:Relgraph)
WHERE NOT (fact)-[:STATED_IN]->(:Relgraph)
CALL (fact) { DETACH DELETE fact } IN TRANSACTIONS OF 10000 ROWS
