// The log-odds that the graph's evidence adds to a match of each rule.
MATCH (:Relgraph {key: 'relation:' + $relation})<-[candidacy:CANDIDATE_FOR]-(rule)
WHERE candidacy.shift IS NOT NULL
RETURN collect([rule.pattern, candidacy.shift]) AS shifts
