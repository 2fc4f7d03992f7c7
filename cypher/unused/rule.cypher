// The rules that are no longer candidates, selected or cited by a fact.
MATCH (rule:Rule:Relgraph)
WHERE NOT (rule)-[:CANDIDATE_FOR|SELECTED_FOR|FOUND_BY]-(:Relgraph)
RETURN collect(rule.key) AS keys
