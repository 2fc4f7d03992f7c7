// A row is [type, start, end, start word, end word].
UNWIND $rows AS row
MATCH (start:Relgraph {key: "synset:" + row[1]})
MATCH (end:Relgraph {key: "synset:" + row[2]})
CREATE (start)-[:$(row[0]) {start_word: row[3], end_word: row[4], source: "wordnet"}]->(end)
