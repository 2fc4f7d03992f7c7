MATCH (node:SetAside:Relgraph)
RETURN count(node) AS nodes
