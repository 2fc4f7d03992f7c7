// The facts whose verdict is not the one that relgraph last wrote.
MATCH (fact:Fact:Relgraph)
WHERE coalesce(fact.verdict, '') <> coalesce(fact.recorded_verdict, '')
RETURN fact.id AS id
