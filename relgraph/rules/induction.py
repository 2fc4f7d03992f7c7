"""Every pattern that a pair of mentions fits.

Learning and matching both list the patterns of a pair, so a rule always matches the sentence that
it came from, and matching is a look-up whose cost does not depend on the number of rules.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from relgraph.rules.paths import Path
from relgraph.rules.pattern import GAP, SLOTS, Item, Pattern
from relgraph.rules.sentence_graph import SentenceGraph
from relgraph.text.mentions.mention import Mention
from relgraph.text.parsing.parse import Sentence

LONGEST_EXACT = 4  # links
LONGEST_SURFACE = 4  # words between the roles


def detailed_items(graph: SentenceGraph, path: Path) -> tuple[Item, ...]:
    """A path's words in detail. A verb's object is none when the path itself goes through it."""
    items = []
    for (before, after), token in zip(pairwise(path.steps), path.tokens, strict=True):
        forms = graph.forms(token)
        takes_object = before == "<obj" or ">obj" in (before, after)
        items.append(forms.plain if forms.plain.pos == "v" and takes_object else forms.detailed)
    return tuple(items)


def path_patterns(graph: SentenceGraph, path: Path) -> Iterator[tuple[Pattern, tuple[int, ...]]]:
    """Each pattern that a path fits, most specific first, with the tokens that carry it."""
    steps, tokens = path
    forms = [graph.forms(token) for token in tokens]
    if len(steps) <= LONGEST_EXACT:
        yield Pattern(steps, detailed_items(graph, path)), tokens
        yield Pattern(steps, tuple([each.plain for each in forms])), tokens
        yield Pattern(steps, tuple([each.general for each in forms])), tokens
    if forms:
        for word in dict.fromkeys((forms[0].detailed, forms[0].plain)):
            if word.pos:
                yield Pattern((steps[0], GAP), (word,)), tokens[:1]
        for word in dict.fromkeys((forms[-1].detailed, forms[-1].plain)):
            if word.pos:
                yield Pattern((GAP, steps[-1]), (word,)), tokens[-1:]


def surface_pattern(graph: SentenceGraph, first: Mention, second: Mention) -> Pattern | None:
    between = graph.between(first, second)
    if len(between) > LONGEST_SURFACE or graph.runs_on(first, second):
        return None
    if any(" " in word or "{" in word or word == "*" for word in between):
        return None
    is_turned = first.head > second.head
    return Pattern(row=(SLOTS[is_turned], *between, SLOTS[not is_turned]))


def own_tokens(sentence: Sentence, pattern: Pattern, triggers: Sequence[int]) -> set[int]:
    """The tokens of a sentence that a pattern spells out."""
    if pattern.row:
        return {i for i, word in enumerate(sentence.words) if word.lower() in pattern.row}
    spelled = {part for word, _ in pattern.words for part in word.split("_")}
    spelled.update(detail for item in pattern.items for detail in item.details)
    forms = zip(sentence.lemmas, map(str.lower, sentence.words), strict=True)
    return {*triggers, *(i for i, both in enumerate(forms) if not spelled.isdisjoint(both))}
