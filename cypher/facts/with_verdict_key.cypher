// The facts on which one of the library's verdicts bears.
MATCH (fact:Fact:Relgraph) WHERE $key IN fact.verdict_keys
RETURN fact.id AS id
