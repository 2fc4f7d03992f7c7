// The rules that hold a word, in any relation, and the senses that they use it in.
// $word: a word as a dictionary lists it, such as marry
// $limit = 50: at most this many rules, the most frequent first
MATCH (lemma:Lemma {form: toLower(replace($word, ' ', '_'))})<-[:HAS_WORD]-(rule)
MATCH (rule)-[candidacy:CANDIDATE_FOR]->(relation)
WITH relation, rule, candidacy.matches AS matches, collect(lemma) AS lemmas
ORDER BY matches DESC, rule.text, rule.id LIMIT $limit
RETURN relation.name AS relation, rule.id AS id, rule.text AS rule, matches,
  EXISTS { (rule)-[:SELECTED_FOR]->() } AS selected,
  [(rule)-[:USES_SENSE]->(synset) WHERE any(lemma IN lemmas WHERE (lemma)-[:SENSE]->(synset)) | synset.id] AS senses
