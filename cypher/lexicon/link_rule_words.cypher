// Link the rules that are already stored to the words that a lexicon has added.
MATCH (rule:Rule:Relgraph)
UNWIND rule.words AS word
MATCH (lemma:Relgraph {key: 'lemma:' + word})
WHERE lemma.source = $source
MERGE (rule)-[:HAS_WORD]->(lemma)
