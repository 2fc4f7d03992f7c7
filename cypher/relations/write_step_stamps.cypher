// Mark relations' steps as finished, or with null as unfinished.
UNWIND $rows AS row
MATCH (relation:Relgraph {key: 'relation:' + row.relation})
SET relation += row.stamps
