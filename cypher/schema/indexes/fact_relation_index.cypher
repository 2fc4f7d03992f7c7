CREATE INDEX relgraph_fact_relation IF NOT EXISTS FOR (fact:Fact) ON (fact.relation)
