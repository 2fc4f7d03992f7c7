// A page of the facts of some relations, of an entity or of a rule, and how many there are.
// A caption has the entities' names in the order of the roles.
CALL () {
  MATCH (fact:Fact) WHERE fact.relation IN $relations AND $entity IS NULL AND $rule IS NULL
  RETURN fact
  UNION ALL
  MATCH (:Relgraph {key: 'entity:' + $entity})<-[:ARG]-(fact) WHERE fact.relation IN $relations
  RETURN DISTINCT fact
  UNION ALL
  MATCH (:Relgraph {key: 'rule:' + $rule})<-[:FOUND_BY]-(fact) WHERE $entity IS NULL
  RETURN fact
}
WITH fact
WHERE fact:Relgraph AND CASE $status
    WHEN 'stated' THEN fact.asserted
    WHEN 'unjudged' THEN fact.asserted AND fact.recorded_verdict IS NULL
    WHEN 'unstated' THEN NOT fact.asserted AND coalesce(fact.recorded_verdict, '') <> 'reject'
    WHEN 'accepted' THEN fact.recorded_verdict = 'accept'
    WHEN 'rejected' THEN fact.recorded_verdict = 'reject'
    WHEN 'judged' THEN fact.recorded_verdict IS NOT NULL
    ELSE coalesce(fact.recorded_verdict, '') <> 'reject' END
  AND all(word IN $words WHERE toLower(fact.caption) CONTAINS word)
WITH collect(fact) AS found
RETURN size(found) AS total, COLLECT {
  UNWIND found AS fact
  RETURN fact.id ORDER BY CASE $order
    WHEN 'surest' THEN -fact.confidence
    WHEN 'standing' THEN CASE WHEN fact.asserted THEN -1 ELSE 0 END - fact.confidence
    WHEN 'doubtful' THEN fact.confidence
    WHEN 'uncertain' THEN abs(fact.confidence - 0.5)
    WHEN 'first' THEN toLower(fact.caption)
    ELSE toLower(split(fact.caption, $joint)[1]) END, fact.id
  SKIP $offset LIMIT $limit
} AS ids
