// How many candidates, entailment edges and selected rules a relation has.
MATCH (relation:Relgraph {key: 'relation:' + $relation})
RETURN COUNT { (relation)<-[:CANDIDATE_FOR]-(:Relgraph) } AS candidates,
       COUNT { (relation)<-[:CANDIDATE_FOR]-(:Relgraph)-[:ENTAILS]->(:Relgraph) } AS entailments,
       COUNT { (relation)<-[:SELECTED_FOR]-(:Relgraph) } AS selected,
       COUNT { (relation)-[:CORE]->(:Relgraph) } AS synsets
