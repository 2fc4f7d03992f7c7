CREATE INDEX relgraph_relation_name IF NOT EXISTS FOR (relation:Relation) ON (relation.name)
