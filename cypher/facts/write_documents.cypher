// Store documents, with those of their sentences that are evidence.
UNWIND $rows AS row
MERGE (document:Relgraph {key: row.key})
SET document:Document, document.id = row.id, document.source = row.source,
    document.stamp = row.stamp
REMOVE document:SetAside
WITH document, row
UNWIND row.sentences AS given
MERGE (sentence:Relgraph {key: given.key})
SET sentence:Sentence, sentence.text = given.text, sentence.start = given.start
REMOVE sentence:SetAside, sentence.was_document
MERGE (document)-[:HAS_SENTENCE]->(sentence)
