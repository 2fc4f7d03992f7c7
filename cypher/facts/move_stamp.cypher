// Mark the graph's facts as finished after a change that left their numbers as they were.
MATCH (extraction:Relgraph {key: 'extraction'}) WHERE extraction.stamp = $old
SET extraction.stamp = $new
RETURN count(*) AS moved
