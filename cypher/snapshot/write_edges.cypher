// A row is [start, end, properties], with the element ids of nodes just made.
UNWIND $rows AS row
MATCH (start) WHERE elementId(start) = row[0]
MATCH (end) WHERE elementId(end) = row[1]
CREATE (start)-[edge:$TYPE]->(end)
SET edge = row[2]
