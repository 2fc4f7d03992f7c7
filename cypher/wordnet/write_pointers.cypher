// A row is [start, end, start word, end word], with the element ids of nodes just made.
UNWIND $rows AS row
MATCH (start) WHERE elementId(start) = row[0]
MATCH (end) WHERE elementId(end) = row[1]
CREATE (start)-[:$TYPE {start_word: row[2], end_word: row[3], source: "wordnet"}]->(end)
