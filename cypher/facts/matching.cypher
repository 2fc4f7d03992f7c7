// The start of a query: the facts of some relations, or of the entity or rule with the key $start.
// With $unjudged, the facts with no verdict are in, and those with one of $verdicts are out.
// Without, only those with one of $verdicts are in. A caption has the entities' names.
CALL () {
  MATCH (fact:Fact) WHERE fact.recorded_verdict IN $verdicts RETURN collect(fact) AS judged
}
CALL (judged) {
  UNWIND CASE WHEN $unjudged AND $start IS NULL THEN $relations ELSE [] END AS relation
  UNWIND $asserted AS asserted
  MATCH (fact:Fact {relation: relation, asserted: asserted})
  WHERE fact.confidence IS NOT NULL AND fact.caption IS NOT NULL AND NOT fact IN judged
  RETURN fact, asserted, fact.confidence AS confidence, fact.caption AS caption
  UNION ALL
  UNWIND CASE
    WHEN $start IS NOT NULL
      THEN COLLECT { MATCH (:Relgraph {key: $start})<-[:ARG|FOUND_BY]-(fact) RETURN DISTINCT fact }
    WHEN $unjudged THEN [] ELSE judged END AS fact
  WITH fact
  WHERE fact.relation IN $relations AND fact.asserted IN $asserted AND (fact IN judged) <> $unjudged
  RETURN fact, fact.asserted AS asserted, fact.confidence AS confidence, fact.caption AS caption
}
WITH fact, asserted, confidence, caption
WHERE $words = [] OR all(word IN $words WHERE toLower(caption) CONTAINS word)
