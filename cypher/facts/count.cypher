// How many facts each relation has, but for the rejected, and how many of them are asserted.
MATCH (fact:Fact:Relgraph) WHERE coalesce(fact.recorded_verdict, '') <> 'reject'
RETURN fact.relation AS relation, count(*) AS facts, count(CASE WHEN fact.asserted THEN 1 END) AS asserted
