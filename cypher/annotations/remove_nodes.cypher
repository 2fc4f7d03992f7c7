// Delete nodes of one label. One with a user's property, label or edge is set aside instead.
UNWIND $rows AS key
MATCH (node:Relgraph {key: key})
WHERE node:$LABEL
WITH node,
  [(node)-[argument:ARG]->(entity:Relgraph) | [argument.role, entity.id, entity.name]] AS arguments,
  size([label IN labels(node) WHERE label <> 'BasePattern']) > 2
    OR any(name IN keys(node) WHERE NOT name IN $own + coalesce(node.derived, []))
    OR EXISTS { (node)-[edge]-(other) WHERE NOT (other:Relgraph AND type(edge) IN $own_edges) }
    AS annotated
WITH collect(CASE WHEN NOT annotated THEN node END) AS plain,
  collect(CASE WHEN annotated THEN {node: node, arguments: arguments} END) AS kept
FOREACH (node IN plain | DETACH DELETE node)
WITH kept
CALL (kept) {
  UNWIND kept AS row
  WITH row.node AS node, row.arguments AS arguments
  REMOVE node:$LABEL, node:BasePattern
  SET node:SetAside, node += $derived
  FOREACH (name IN coalesce(node.derived, []) + 'derived' | REMOVE node[name])
  FOREACH (once IN arguments[..1] |
    SET node.was_roles = [each IN arguments | each[0]],
        node.was_entities = [each IN arguments | each[1]],
        node.was_names = [each IN arguments | each[2]])
  WITH node
  MATCH (node)-[edge]-(:Relgraph)
  WHERE type(edge) IN $own_edges
  DELETE edge
}
RETURN size(kept) AS set_aside
