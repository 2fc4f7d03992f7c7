// Each relation, with its base pattern and how many rules and facts it has.
MATCH (relation:Relation:Relgraph)
RETURN relation.name AS relation,
  head([(relation)-[:BASE]->(base) | base.text]) AS base,
  relation.method AS method,
  COUNT { (relation)<-[:CANDIDATE_FOR]-() } AS candidates,
  COUNT { (relation)<-[:SELECTED_FOR]-() } AS selected,
  COUNT { (fact:Fact:Relgraph {relation: relation.name}) WHERE coalesce(fact.verdict, '') <> 'reject' } AS facts
ORDER BY relation
