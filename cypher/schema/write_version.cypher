MERGE (schema:Relgraph {key: "meta:schema"})
SET schema:Meta, schema.version = $version
