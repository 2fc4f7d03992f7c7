// Show verdicts on facts, and return the facts hit. A null verdict takes one off.
UNWIND $rows AS row
MATCH (fact:Relgraph {key: 'fact:' + row.id}) WHERE fact:Fact
SET fact.verdict = row.verdict, fact.recorded_verdict = row.verdict,
  fact.verdict_keys = CASE WHEN row.verdict IS NOT NULL THEN row.keys END,
  fact.derived = [name IN coalesce(fact.derived, []) WHERE name <> 'verdict']
    + CASE WHEN row.verdict IS NULL THEN [] ELSE ['verdict'] END
RETURN collect([fact.key, fact.relation]) AS facts
