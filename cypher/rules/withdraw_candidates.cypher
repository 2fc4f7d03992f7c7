// Take away all that was worked out about a relation's rules. The nodes stay, because the
// active selection, facts and users' own edges may still point at them.
MATCH (relation:Relgraph {key: 'relation:' + $relation})
CALL (relation) {
  MATCH (relation)<-[:CANDIDATE_FOR]-(:Relgraph)-[edge:ENTAILS|ENTAILS_OTHERWISE|USES_SENSE]->(:Relgraph)
  DELETE edge
}
FOREACH (base IN [(relation)-[:BASE]->(rule:Relgraph) | rule] | REMOVE base:BasePattern)
WITH relation
MATCH (relation)-[edge:CANDIDATE_FOR|BASE]-(:Relgraph)
DELETE edge
