RETURN EXISTS { (:Lemma:Relgraph) } OR EXISTS { (:Synset:Relgraph) } AS found
