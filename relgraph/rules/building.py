"""Make a rule from a pattern, or from another rule."""

import re
from collections.abc import Sequence

from relgraph.records import Relation, Rule, Word
from relgraph.rules.pattern import (
    Item,
    Pattern,
    canonical,
    check_slots,
    likely_word,
    parse_pattern,
)
from relgraph.rules.wording import inflect_like, pattern_text


def make_rule(relation: Relation, pattern: Pattern) -> Rule:
    pattern = canonical(pattern) if relation.symmetric else pattern
    return Rule(relation.name, str(pattern), pattern_text(pattern, relation), pattern.words)


def surface_rule(relation: Relation, tokens: Sequence[str]) -> Rule:
    """A rule of words in a row: "{0}", "{1}", words, "*" (1 to 4 words) and classes ("[[det]]")."""
    pattern = Pattern(row=tuple(" ".join(tokens).split()))
    check_slots(pattern, relation)
    return make_rule(relation, pattern)


def swap_roles(relation: Relation, rule: Rule) -> Rule:
    return make_rule(relation, parse_pattern(rule.pattern).swapped())


def replace_word(relation: Relation, rule: Rule, old: Word, new_lemma: str) -> Rule:
    """The same rule with another lemma in place of one of its words."""
    if not re.fullmatch(r"[\w-]+", new_lemma):
        return rule
    pattern = parse_pattern(rule.pattern)
    if pattern.row:
        row = (inflect_like(new_lemma, t, old) if likely_word(t) == old else t for t in pattern.row)
        return surface_rule(relation, list(row))

    def replaced(item: Item) -> Item:
        return item._replace(name=new_lemma) if item[:2] == old else item

    branches = (
        branch._replace(start=replaced(branch.start), items=tuple(map(replaced, branch.items)))
        for branch in pattern.branches
    )
    items = tuple(map(replaced, pattern.items))
    return make_rule(relation, Pattern(pattern.steps, items, tuple(branches)))
