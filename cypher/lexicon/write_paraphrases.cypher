// Store the entries of a paraphrase table.
UNWIND $rows AS row
MERGE (phrase:Relgraph {key: 'phrase:' + row.phrase})
ON CREATE SET phrase:Phrase, phrase += {text: row.phrase, source: $source}
MERGE (paraphrase:Relgraph {key: 'phrase:' + row.paraphrase})
ON CREATE SET paraphrase:Phrase, paraphrase += {text: row.paraphrase, source: $source}
MERGE (phrase)-[link:PARAPHRASE {source: $source}]->(paraphrase)
SET link.probability = row.probability
