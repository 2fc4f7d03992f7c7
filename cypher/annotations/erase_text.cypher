// Remove what set-aside nodes have from documents. Their keys are digests, and still bring them back.
MATCH (node:SetAside:Relgraph)
SET node += CASE split(node.key, ':')[0]
  WHEN 'fact' THEN {was_names: null}
  WHEN 'entity' THEN {name: null, iso: null}
  WHEN 'sentence' THEN {text: null}
  WHEN 'rule' THEN {text: null, pattern: null}
  ELSE {} END
