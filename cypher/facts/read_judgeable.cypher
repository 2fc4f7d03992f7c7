// Some facts' verdicts, and the places where they are stated.
UNWIND $ids AS id
MATCH (fact:Relgraph {key: 'fact:' + id}) WHERE fact:Fact
RETURN id, fact.relation AS relation, fact.verdict AS given, fact.recorded_verdict AS recorded,
  coalesce(fact.verdict_keys, []) AS keys,
  [(fact)-[evidence:STATED_IN]->(:Relgraph)<-[:HAS_SENTENCE]-(document:Relgraph)
    | [document.id, evidence.starts]] AS places
