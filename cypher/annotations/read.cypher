// These relations, and their facts and rules, as far as they are set aside.
MATCH (node:SetAside:Relgraph)
WHERE CASE split(node.key, ':')[0]
  WHEN 'relation' THEN node.name WHEN 'fact', 'rule' THEN node.relation END IN $relations
RETURN properties(node) AS node ORDER BY node.key
