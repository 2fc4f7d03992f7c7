CREATE INDEX relgraph_fact_verdict IF NOT EXISTS FOR (fact:Fact) ON (fact.verdict)
