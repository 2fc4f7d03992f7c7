// How many facts match.
// include facts/matching
RETURN count(*) AS total
