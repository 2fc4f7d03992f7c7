// What the graph says of some rules now.
UNWIND $ids AS id
MATCH (rule:Relgraph {key: 'rule:' + id})-[:CANDIDATE_FOR]->(:Relgraph)
RETURN id, rule.relation AS relation, rule.verdict AS verdict,
  COUNT { (rule)<-[:FOUND_BY]-() } AS facts
