CREATE INDEX relgraph_entity_name IF NOT EXISTS FOR (entity:Entity) ON (entity.name)
