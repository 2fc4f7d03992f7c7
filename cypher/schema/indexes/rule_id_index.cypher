CREATE INDEX relgraph_rule_id IF NOT EXISTS FOR (rule:Rule) ON (rule.id)
