"""Find the pairs of entities that some rule could join, so that no other pair is looked into.

The rules' paths form a trie, which is walked along a sentence's links from each mention. A walk
ends at the first link or word that no rule has, however many rules there are.
"""

from collections.abc import Iterable, Iterator
from itertools import permutations

from relgraph.rules.induction import LONGEST_SURFACE, surface_pattern
from relgraph.rules.pairings import Filler
from relgraph.rules.pattern import GAP, Pattern
from relgraph.rules.sentence_graph import SentenceGraph
from relgraph.rules.surface import Trie
from relgraph.text.coreference.names import Referent

_END = "{1}"


class RuleIndex:
    def __init__(self, patterns: Iterable[Pattern], symmetric: bool) -> None:
        self._from_first: Trie = {}
        self._from_second: Trie = {}  # the rules that have a gap after the first role
        self._rows: set[Pattern] = set()
        for pattern in patterns:
            for form in (pattern, pattern.swapped()) if symmetric else (pattern,):
                self._add(form)

    def _add(self, form: Pattern) -> None:
        if form.row:
            self._rows.add(form)
            return
        node = self._from_first
        if form.steps[0] == GAP:
            form, node = form.swapped(), self._from_second
        for step, item in zip(form.steps, [*(i.plain for i in form.items), _END], strict=True):
            node = node.setdefault(step, {}).setdefault(item, {})

    def pairs(
        self, graph: SentenceGraph, firsts: list[Filler], seconds: list[Filler]
    ) -> set[tuple[Referent, Referent]]:
        """Every pair that a rule fits, and a few that none does."""
        pairs = set(_walk(self._from_first, graph, firsts, seconds))
        if self._from_second:
            pairs.update(pair[::-1] for pair in _walk(self._from_second, graph, seconds, firsts))
        if self._rows:
            entities, mentions = graph.analysis.entities, list(graph.mention_at.values())
            for place, left in enumerate(mentions):
                for right in mentions[place + 1 : place + LONGEST_SURFACE + 2]:
                    if len(graph.between(left, right)) > LONGEST_SURFACE:
                        break
                    for one, other in permutations((left, right)):
                        if surface_pattern(graph, one, other) in self._rows:
                            pairs.add((entities[one], entities[other]))
        return pairs


def _walk(
    trie: Trie, graph: SentenceGraph, starts: list[Filler], ends: list[Filler]
) -> Iterator[tuple[Referent, Referent]]:
    neighbours, mention_at, entities = graph.neighbours, graph.mention_at, graph.analysis.entities
    for start, _, _ in starts:
        pending = [(trie, mention.head, -1) for mention in graph.mentions[start]]
        while pending:
            node, token, before = pending.pop()
            if GAP in node:
                yield from ((start, end.entity) for end in ends)
                break
            for step, other in neighbours.get(token, ()):
                if other != before and (after := node.get(step)):
                    if _END in after and other in mention_at:
                        yield start, entities[mention_at[other]]
                    if len(neighbours[other]) > 1:
                        plain, general = graph.word(other)
                        if plain in after:
                            pending.append((after[plain], other, token))
                        if general != plain and general in after:
                            pending.append((after[general], other, token))
