// A page of the matching facts.
// include facts/matching
WITH fact, caption, CASE $order
  WHEN 'surest' THEN -confidence
  WHEN 'doubtful' THEN confidence
  WHEN 'uncertain' THEN abs(confidence - 0.5)
  WHEN 'standing' THEN -toInteger(asserted) - confidence
  WHEN 'first' THEN toLower(caption)
  ELSE toLower(split(caption, $joint)[1]) END AS rank
ORDER BY rank, caption, fact SKIP $offset LIMIT $limit
RETURN collect(fact.id) AS ids
