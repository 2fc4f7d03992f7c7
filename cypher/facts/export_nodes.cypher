// The nodes of some parts of the graph, for some relations, each with its outgoing edges.
CALL () {
  MATCH (fact:Fact:Relgraph) WHERE 'facts' IN $parts AND fact.relation IN $relations
    AND coalesce(fact.recorded_verdict, '') <> 'reject'
  UNWIND [fact]
    + [(fact)-[:ARG|STATED_IN]->(other:Relgraph) | other]
    + [(fact)-[:STATED_IN]->(:Relgraph)<-[:HAS_SENTENCE]-(document:Relgraph) | document] AS node
  RETURN node
  UNION
  MATCH (relation:Relation:Relgraph) WHERE 'rules' IN $parts AND relation.name IN $relations
  UNWIND [relation] + [(relation)<-[:CANDIDATE_FOR]-(rule:Relgraph) | rule] AS node
  RETURN node
  UNION
  MATCH (relation:Relation:Relgraph) WHERE 'subgraph' IN $parts AND relation.name IN $relations
  UNWIND [relation] + [(relation)-[:CORE]->(synset:Relgraph) | synset] AS node
  RETURN node
}
WITH node ORDER BY node.key
WITH collect(node) AS nodes
// Many nodes a row, because the driver's time goes by the row.
UNWIND range(0, size(nodes) - 1, 50) AS first
RETURN [node IN nodes[first..first + 50] | [
  node.key, [label IN labels(node) WHERE NOT label IN ['Relgraph', 'BasePattern']], properties(node),
  [(node)-[edge]->(other:Relgraph) | [other.key, type(edge), properties(edge)]]
]] AS nodes
