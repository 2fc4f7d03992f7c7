// One entity.
MATCH (entity:Relgraph {key: 'entity:' + $id}) WHERE entity:Entity
RETURN properties(entity) AS entity,
  COUNT { (entity)<-[:ARG]-(fact) WHERE coalesce(fact.recorded_verdict, '') <> 'reject' } AS facts
