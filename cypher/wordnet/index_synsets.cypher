CREATE INDEX relgraph_synset_id IF NOT EXISTS FOR (synset:Synset) ON (synset.id)
