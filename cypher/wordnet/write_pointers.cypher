// A row is [start, end, type, start word, end word], with the element ids of nodes just made.
UNWIND $rows AS row
MATCH (start) WHERE elementId(start) = row[0]
MATCH (end) WHERE elementId(end) = row[1]
CREATE (start)-[:$(row[2]) {start_word: row[3], end_word: row[4], source: "wordnet"}]->(end)
