// As write_pointers, where some may be there already. MERGE cannot match a null.
UNWIND $rows AS row
MATCH (start) WHERE elementId(start) = row[0]
MATCH (end) WHERE elementId(end) = row[1]
  AND NOT EXISTS {
    (start)-[known:$TYPE {source: "wordnet"}]->(end)
    WHERE [coalesce(known.start_word, ''), coalesce(known.end_word, '')]
      = [coalesce(row[2], ''), coalesce(row[3], '')]
  }
CREATE (start)-[:$TYPE {start_word: row[2], end_word: row[3], source: "wordnet"}]->(end)
