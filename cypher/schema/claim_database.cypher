// Say which workspace writes to this database, unless another one has work here.
MERGE (owner:Relgraph {key: 'workspace'})
ON CREATE SET owner:Workspace, owner.id = $id
WITH owner, owner.id IN [$id, $instead_of]
  OR NOT (EXISTS { (:Relation:Relgraph) } OR EXISTS { (:Document:Relgraph) }) AS free
FOREACH (once IN CASE WHEN free THEN [1] ELSE [] END |
  SET owner.id = $id, owner.host = $host, owner.home = $home)
RETURN owner.id AS id, owner.host AS host, owner.home AS home
