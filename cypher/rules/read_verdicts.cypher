// A relation's rules that have a verdict, had one when relgraph last wrote them, or are in $ids.
MATCH (relation:Relation:Relgraph {key: 'relation:' + $relation})
WITH relation, $ids + [each IN coalesce(relation.done_verdicts, []) | split(each, '=')[0]] AS ids
RETURN relation.roles + relation.optional AS roles, relation.done_verdicts AS written,
  relation.done_rules IS NOT NULL AS has_rules,
  COLLECT {
    MATCH (rule:Rule:Relgraph {relation: $relation})
    WHERE rule.verdict IS NOT NULL OR rule.id IN ids
    RETURN [rule {.relation, .pattern, .text, .words}, rule.verdict] ORDER BY rule.pattern
  } AS rules
