CREATE INDEX relgraph_document_id IF NOT EXISTS FOR (document:Document) ON (document.id)
