// It has all that a list of facts is filtered and sorted by, so that no node need be read.
CREATE INDEX relgraph_fact_listing IF NOT EXISTS
FOR (fact:Fact) ON (fact.relation, fact.asserted, fact.confidence, fact.caption)
