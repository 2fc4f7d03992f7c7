// Record how often a rule's words had each sense in the rule's sentences.
UNWIND $rows AS row
MATCH (rule:Relgraph {key: 'rule:' + row.rule})
MATCH (synset:Relgraph {key: 'synset:' + row.synset})
CREATE (rule)-[:USES_SENSE {count: row.count, pinned: row.pinned}]->(synset)
