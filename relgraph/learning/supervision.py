"""What the user's seeds and labels say of a pairing."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from operator import eq

from relgraph.records import Fact, Labels, Relation, Seed, Span
from relgraph.text.names import identifying_words

Key = tuple[str, ...]


@lru_cache(maxsize=1 << 14)
def _keys(name: str) -> tuple[Key, ...]:
    """A name whole, without what follows a comma, and without middle names."""
    key = identifying_words(name)
    return tuple(
        dict.fromkeys([key, identifying_words(name.partition(",")[0]), key[:1] + key[1:][-1:]])
    )


class SeedIndex:
    def __init__(self, seeds: Iterable[Seed], relations: Sequence[Relation]) -> None:
        by_name = {relation.name: relation for relation in relations}
        self._numbers: dict[str, dict[tuple[Key, ...], int]] = {}
        for number, seed in enumerate(seeds):
            if relation := by_name.get(seed.relation):
                index = self._numbers.setdefault(relation.name, {})
                forms = [
                    _keys(name) if kind == "PERSON" else _keys(name)[:1]
                    for name, kind in zip(seed.args, relation.roles.values(), strict=False)
                ]
                for first, second, *rest in product(*forms):
                    index.setdefault((first, second, *rest), number)
                    if relation.symmetric:
                        index.setdefault((second, first, *rest), number)

    def find(self, relation: str, names: Sequence[str | None]) -> int | None:
        """The number of the seed whose arguments these names are."""
        index = self._numbers.get(relation)
        if not index or not all(names):
            return None
        keys = product(*(_keys(name) for name in names))
        return next((index[key] for key in keys if key in index), None)


def touch(spans: Iterable[Span], others: Sequence[Span]) -> bool:
    return any(start < b and a < end for start, end in spans for a, b in others)


def label_of(labels: Labels, relation: Relation, spans: Sequence[Sequence[Span]]) -> float | None:
    """1 if the labels list these arguments as a fact, 0 if they rule it out, else None."""
    if relation.name not in labels.judged:
        return None
    orders = [spans, [spans[1], spans[0], *spans[2:]]]
    for fact in labels.facts:
        if fact.relation == relation.name:
            wanted = [fact.args[role] for role in relation.roles]
            if any(
                all(map(touch, order, wanted, strict=False))
                for order in orders[: 1 + relation.symmetric]
            ):
                return 1.0
    if labels.only:
        only = [[span] for span in labels.only]
        return 0.0 if any(all(map(touch, order, only, strict=False)) for order in orders) else None
    return 0.0


def verdict_on(checked: Iterable[Fact], relation: Relation, spans: Sequence[Span]) -> float | None:
    """1 if a person accepted these fillers in these roles, 0 if they only rejected them."""
    orders = [spans, [spans[1], spans[0], *spans[2:]]][: 1 + relation.symmetric]
    verdicts = []
    for fact in checked:
        if fact.relation == relation.name and relation.roles.keys() <= fact.args.keys():
            judged = [(fact.args[role].start, fact.args[role].end) for role in relation.roles]
            # What was rejected may be just the extent of a filler.
            fits = _overlap if fact.verdict == "accept" else eq
            if any(all(map(fits, order, judged, strict=True)) for order in orders):
                verdicts.append(float(fact.verdict == "accept"))
    return max(verdicts, default=None)


def _overlap(one: Span, other: Span) -> bool:
    return touch([one], [other])
