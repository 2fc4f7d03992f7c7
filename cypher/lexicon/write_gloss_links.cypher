// Link synsets to the senses that their definitions use.
UNWIND $rows AS row
MATCH (synset:Relgraph {key: 'synset:' + row.synset})
WITH synset, row, [(synset)-[:GLOSS]->(linked) | linked.id] AS known
UNWIND [id IN row.targets WHERE NOT id IN known] AS id
MATCH (target:Relgraph {key: 'synset:' + id})
CREATE (synset)-[:GLOSS {source: 'gloss'}]->(target)
