// The facts whose verdict is not the one that relgraph last wrote.
CALL () {
  MATCH (fact:Fact) WHERE fact.verdict IS NOT NULL RETURN fact
  UNION
  MATCH (fact:Fact) WHERE fact.recorded_verdict IS NOT NULL RETURN fact
}
WITH fact WHERE fact:Relgraph AND coalesce(fact.verdict, '') <> coalesce(fact.recorded_verdict, '')
RETURN fact.id AS id
