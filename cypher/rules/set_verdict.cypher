// Give rules a verdict as a user would in Cypher. The next command that writes applies it.
MATCH (:Relgraph {key: 'relation:' + $relation})<-[:CANDIDATE_FOR]-(rule:Relgraph {text: $text})
SET rule.verdict = $verdict
RETURN count(rule) AS rules
