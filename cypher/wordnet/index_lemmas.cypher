CREATE INDEX relgraph_lemma_form IF NOT EXISTS FOR (lemma:Lemma) ON (lemma.form)
