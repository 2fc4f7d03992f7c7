// Store rules as candidates for a relation, linked to those of their words that WordNet has.
MATCH (relation:Relgraph {key: 'relation:' + $relation})
UNWIND $rows AS row
MERGE (rule:Relgraph {key: 'rule:' + row.rule.id})
SET rule:Rule, rule += row.rule
REMOVE rule:SetAside, rule.was_roles
CREATE (rule)-[candidacy:CANDIDATE_FOR]->(relation)
SET candidacy = row.candidacy
WITH rule
UNWIND rule.words AS word
MATCH (lemma:Relgraph {key: 'lemma:' + word})
MERGE (rule)-[:HAS_WORD]->(lemma)
