CREATE INDEX relgraph_fact_recorded_verdict IF NOT EXISTS FOR (fact:Fact) ON (fact.recorded_verdict)
