// The nodes of some parts of the graph, for some relations, each with its outgoing edges.
CALL () {
  MATCH (fact:Fact:Relgraph) WHERE 'facts' IN $parts AND fact.relation IN $relations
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
RETURN node.key AS key, [label IN labels(node) WHERE label <> 'Relgraph'] AS labels,
  properties(node) AS properties,
  [(node)-[edge]->(other:Relgraph) | [other.key, type(edge), properties(edge)]] AS edges
ORDER BY key
