// A relation's rules, each with the edges that a chain may take from it, and whether chains end there.
MATCH (rule:Rule)-[:CANDIDATE_FOR]->(relation:Relgraph {key: 'relation:' + $relation})
WITH rule.id AS id, rule.text AS text,
       rule.verdict = 'accept' OR EXISTS { (relation)-[:BASE]->(rule) } AS end,
       [(rule)-[edge:ENTAILS|ENTAILS_OTHERWISE]->(other)
        WHERE coalesce(rule.verdict, '') <> 'reject' AND coalesce(edge.method, $method) = $method
        | [other.id, edge.probability, edge.reason, edge.engine]] AS edges
RETURN collect({id: id, text: text, end: end, edges: edges}) AS rules
