// The facts that have no evidence left.
MATCH (fact:Fact:Relgraph)
WHERE NOT (fact)-[:STATED_IN]->(:Relgraph)
RETURN collect(fact.key) AS keys
