// The facts on which one of the library's verdicts bears.
MATCH (fact:Fact) WHERE fact.recorded_verdict IS NOT NULL AND $key IN fact.verdict_keys
RETURN fact.id AS id
