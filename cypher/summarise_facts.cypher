// Bring facts in line with their evidence: confidence, rules and the plain edge.
// $relations gives each relation's edge type and its first two roles.
UNWIND $rows AS key
MATCH (fact:Relgraph {key: key})
CALL (fact) {
  MATCH (fact)-[evidence:STATED_IN]->(:Relgraph)
  RETURN max(CASE evidence.factuality WHEN 'asserted' THEN evidence.confidence END) AS asserted,
         max(evidence.confidence) AS stated,
         collect(DISTINCT evidence.rule_ids) AS cited
}
SET fact.confidence = coalesce(asserted, stated), fact.asserted = asserted IS NOT NULL
WITH fact, asserted, cited, $relations[fact.relation] AS relation
CALL (fact) {
  MATCH (fact)-[found:FOUND_BY]->(:Relgraph)
  DELETE found
}
CALL (fact, cited) {
  UNWIND cited AS ids
  UNWIND ids AS id
  WITH DISTINCT id
  MATCH (rule:Relgraph {key: 'rule:' + id})
  CREATE (fact)-[:FOUND_BY]->(rule)
}
CALL (fact, asserted) {
  WITH fact WHERE asserted IS NULL
  MATCH (one:Relgraph)<-[:ARG]-(fact)-[:ARG]->(other:Relgraph)
  WITH fact, one, other
  MATCH (one)-[plain {fact: fact.id}]->(other)
  DELETE plain
}
WITH fact, asserted, relation WHERE asserted IS NOT NULL
MATCH (one:Relgraph)<-[:ARG {role: relation.first}]-(fact)-[:ARG {role: relation.second}]->(other:Relgraph)
MERGE (one)-[plain:$(relation.type) {fact: fact.id}]->(other)
SET plain.confidence = asserted
