// Algorithm 1 of Moro et al. 2013: the k most frequent synsets of a relation's rules, and each
// other synset of those rules that the knowledge base links to one of the k.
MATCH (relation:Relgraph {key: 'relation:' + $relation})
MATCH (relation)<-[:CANDIDATE_FOR]-()-[use:USES_SENSE]->(synset)

// Lines 4 to 13: the frequency of each synset, without those that occur once.
// A pinned synset is a sense of `says`. It comes first, and is on top even if k is too small.
WITH relation, synset, sum(use.count) AS count, max(coalesce(use.pinned, false)) AS pinned
WHERE count > 1 OR pinned
ORDER BY pinned DESC, count DESC, synset.id
WITH relation, collect({synset: synset, count: count}) AS ranked, sum(toInteger(pinned)) AS pins

// Line 14.
WITH relation, ranked, CASE WHEN pins > $k THEN pins ELSE $k END AS k

// Lines 15 to 17. A lexicon that links words links all of their senses.
CALL (ranked, k) {
  UNWIND ranked[..k] AS entry
  WITH entry.synset AS top
  CALL (top) {
    MATCH (top)-[link]-(neighbour:Synset)
    WHERE link.source IN $sources
    RETURN neighbour
    UNION
    MATCH (top)<-[first:SENSE]-()-[link:RELATED]-()-[second:SENSE]->(neighbour)
    WHERE link.source IN $sources
      AND first.source IN $sources + 'wordnet' AND second.source IN $sources + 'wordnet'
    RETURN neighbour
  }
  RETURN collect(DISTINCT neighbour.id) AS linked
}
UNWIND range(1, size(ranked)) AS rank
WITH relation, rank, ranked[rank - 1].synset AS synset, ranked[rank - 1].count AS count, rank <= k AS top
WHERE top OR synset.id IN linked

// Line 18: the subgraph is these synsets, with the edges that they already have.
CREATE (relation)-[:CORE {count: count, rank: rank, top: top}]->(synset)
