// A relation's rules, or those with $ids, each with the edges that a chain may take from it, and
// whether chains end there.
MATCH (relation:Relgraph {key: 'relation:' + $relation})
UNWIND CASE WHEN $ids IS NULL
  THEN COLLECT { MATCH (rule:Rule)-[:CANDIDATE_FOR]->(relation) RETURN rule }
  ELSE COLLECT {
    UNWIND $ids AS id
    MATCH (rule:Relgraph {key: 'rule:' + id})
    WITH rule WHERE EXISTS { (rule)-[:CANDIDATE_FOR]->(relation) }
    RETURN rule
  } END AS rule
WITH rule.id AS id, rule.text AS text,
       rule.verdict = 'accept' OR EXISTS { (relation)-[:BASE]->(rule) } AS end,
       [(rule)-[edge:ENTAILS|ENTAILS_OTHERWISE]->(other)
        WHERE coalesce(rule.verdict, '') <> 'reject' AND coalesce(edge.method, $method) = $method
        | [other.id, edge.probability, edge.reason, edge.engine]] AS edges
RETURN collect({id: id, text: text, end: end, edges: edges}) AS rules
