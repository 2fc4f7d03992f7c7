// How many facts each relation has, and how many of them are asserted.
MATCH (fact:Fact:Relgraph)
RETURN fact.relation AS relation, count(*) AS facts, count(CASE WHEN fact.asserted THEN 1 END) AS asserted
