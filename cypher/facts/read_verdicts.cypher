// The verdicts that relgraph last wrote on facts.
MATCH (fact:Fact) WHERE fact.recorded_verdict IS NOT NULL
RETURN fact.id AS id, fact.recorded_verdict AS verdict, fact.verdict_keys AS keys
