// Store facts with their arguments, and add evidence for them.
UNWIND $rows AS row
MERGE (fact:Relgraph {key: 'fact:' + row.id})
SET fact:Fact, fact.id = row.id, fact.relation = row.relation
REMOVE fact:SetAside, fact.was_roles, fact.was_entities, fact.was_names
FOREACH (once IN CASE WHEN fact.caption IS NULL OR 'caption' IN fact.derived THEN [1] ELSE [] END |
  SET fact.caption = row.caption,
    fact.derived = ['caption'] + [name IN coalesce(fact.derived, []) WHERE name <> 'caption'])
FOREACH (argument IN row.arguments |
  MERGE (entity:Relgraph {key: 'entity:' + argument.entity})
  MERGE (fact)-[:ARG {role: argument.role}]->(entity))
WITH fact, row
UNWIND row.evidence AS given
MATCH (sentence:Relgraph {key: given.sentence})
CREATE (fact)-[evidence:STATED_IN]->(sentence)
SET evidence = given.properties
