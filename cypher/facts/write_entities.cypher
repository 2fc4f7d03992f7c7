// Store entities. A name may change as fuller forms of it turn up.
UNWIND $rows AS row
MERGE (entity:Relgraph {key: 'entity:' + row.id})
SET entity:Entity, entity += row
REMOVE entity:SetAside
