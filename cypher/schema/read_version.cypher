MATCH (schema:Relgraph {key: "meta:schema"})
RETURN schema.version AS version
