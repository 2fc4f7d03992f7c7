// The words of all the rules, as "form.pos".
MATCH (rule:Rule:Relgraph)
UNWIND rule.words AS word
RETURN collect(DISTINCT word) AS words
