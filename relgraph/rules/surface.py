"""Match surface rules, as NELL's and PATTY's are, with a trie: one walk serves them all."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from relgraph.rules.induction import LONGEST_SURFACE
from relgraph.rules.pattern import Pattern
from relgraph.rules.sentence_graph import SentenceGraph
from relgraph.text.mentions.mention import Mention

ANY_WORDS = "*"
_MOST_SKIPPED = 4
_BEFORE, _END = " before", " end"  # no token holds a space

# PATTY's word classes, by Penn Treebank tag.
WORD_CLASSES = {
    **dict.fromkeys(("DT", "PDT", "WDT"), "[[det]]"),
    **dict.fromkeys(("JJ", "JJR", "JJS"), "[[adj]]"),
    **dict.fromkeys(("PRP", "PRP$", "WP", "WP$"), "[[pro]]"),
    "CC": "[[con]]",
    "CD": "[[num]]",
    "MD": "[[mod]]",
    "IN": "[[prp]]",
    "TO": "[[prp]]",
}

Trie = dict[Any, Any]


def needs_trie(pattern: Pattern) -> bool:
    """Whether a surface pattern is beyond those that every pair of mentions is listed with."""
    if not pattern.row:
        return False
    first, *between, last = pattern.row
    return (
        {first, last} != {"{0}", "{1}"}
        or len(between) > LONGEST_SURFACE
        or any(token == ANY_WORDS or token.startswith(("[[", "{")) for token in between)
        or any(token[0] == '"' != token for token in between)
    )


def build_trie(patterns: Iterable[tuple[Pattern, Pattern]]) -> Trie:
    """Index (form, pattern) from the form's first slot onwards, then backwards from that slot."""
    root: Trie = {}
    for form, pattern in patterns:
        tokens = form.row
        first = next(i for i, token in enumerate(tokens) if token[0] == "{")
        node = root
        for token in [*tokens[first:], _BEFORE, *reversed(tokens[:first])]:
            node = node.setdefault(token, {})
        node[_END] = pattern
    return root


def matches(trie: Trie, graph: SentenceGraph, mentions: Sequence[Mention]) -> Iterator[Pattern]:
    """The patterns that fit when slot n is mentions[n]."""
    tokens, tags, _ = graph.surface
    extents = dict(map(graph.extent, mentions))
    slots = {graph.extent(mention)[0]: f"{{{slot}}}" for slot, mention in enumerate(mentions)}
    start = min(slots)
    pending = [(trie, start, 1)]
    seen = set()
    while pending:
        node, place, direction = pending.pop()
        if (state := (id(node), place)) in seen:
            continue
        seen.add(state)
        if _END in node:
            yield node[_END]
        if _BEFORE in node:
            pending.append((node[_BEFORE], start - 1, -1))
        if not 0 <= place < len(tokens):
            continue
        word = (tokens[place], WORD_CLASSES.get(tags[place], ""), graph.spellings.get(place, ""))
        keys = [slots[place]] if place in slots else word
        onwards = extents.get(place, place) + direction
        pending += [(node[key], onwards, direction) for key in keys if key in node]
        if ANY_WORDS in node:
            for skipped in range(place, place + direction * _MOST_SKIPPED, direction):
                if skipped in slots or not 0 <= skipped < len(tokens):
                    break
                pending.append((node[ANY_WORDS], skipped + direction, direction))
