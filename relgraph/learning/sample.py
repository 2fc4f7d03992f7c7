"""A bounded sample of a relation's cases."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import starmap
from typing import NamedTuple

from relgraph.learning.cases import Case, Group
from relgraph.rules.cue import shared_cue

CASES_PER_PATTERN = 40
MOST_CASES = 30_000  # of a relation, and as many again with a seed or a label

type Worth = tuple[bool, float]


class Quota(NamedTuple):
    """Which cases a sample still takes, so that a worker need only count the others."""

    telling_words: frozenset[str]
    is_full: dict[Group, bool]  # for each group in the sample
    floor: Worth  # that of the best group that had to give way

    def split(self, cases: list[Case]) -> tuple[list[Case], Counter[Group]]:
        """Return the cases to send, and how many more there are of the full groups."""
        groups = [case.group for case in cases]
        counts, wanted, counted = Counter(groups), [], Counter[Group]()
        for case, group in zip(cases, groups, strict=True):
            if case.is_supervised or (is_full := self.is_full.get(group)) is False:
                wanted.append(case)
            elif is_full:
                counted[group] += 1
            elif _worth(group, counts[group], self.telling_words) > self.floor:
                wanted.append(case)
        return wanted, counted


@dataclass
class _Members:
    count: int = 0
    supervised: int = 0
    cases: list[Case] = field(default_factory=list)


class Sample:
    """When there are too many cases, rare patterns with no telling word give way."""

    def __init__(self, telling_words: frozenset[str]) -> None:
        self.mentions: Counter[str] = Counter()
        self.seeds_found: set[int] = set()
        self._telling_words = telling_words
        self._groups: dict[Group, _Members] = {}
        self._supervised: list[Case] = []
        self._size = 0
        self._floor: Worth = False, 0.0

    def quota(self) -> Quota:
        is_full = {key: len(its.cases) >= CASES_PER_PATTERN for key, its in self._groups.items()}
        return Quota(self._telling_words, is_full, self._floor)

    def add(self, cases: Iterable[Case], counted: Counter[Group]) -> None:
        for case in cases:
            self._add(case)
        for key in counted.keys() & self._groups.keys():
            self._groups[key].count += counted[key]

    def _add(self, case: Case) -> None:
        if case.seed is not None:
            self.seeds_found.add(case.seed)
        group = self._groups.setdefault(case.group, _Members())
        group.count += 1
        group.supervised += case.is_supervised
        if len(group.cases) < CASES_PER_PATTERN:
            group.cases.append(_interned(case))
            self._size += 1
            if self._size > 1.5 * MOST_CASES:
                self._thin()
        else:
            self._keep_supervised([case])

    def _keep_supervised(self, cases: list[Case]) -> None:
        if len(self._supervised) < MOST_CASES:
            self._supervised += [_interned(case) for case in cases if case.is_supervised]

    def _thin(self) -> None:
        worths = {k: _worth(k, its.count, self._telling_words) for k, its in self._groups.items()}
        for key in sorted(worths, key=worths.__getitem__):
            if self._size <= MOST_CASES:
                break
            dropped, self._floor = self._groups.pop(key).cases, worths[key]
            self._size -= len(dropped)
            self._keep_supervised(dropped)

    def cases(self) -> tuple[list[Case], list[float], int]:
        """The cases, how many pairings each stands for, and how many would be there unsupervised.

        Only those first cases are asked about, so that adding seeds or labels asks nothing anew.
        """
        cases: list[Case] = []
        shares = []
        for group in self._groups.values():
            plain = sum(not case.is_supervised for case in group.cases)
            share = (group.count - group.supervised) / max(plain, 1)
            cases += group.cases
            shares += [1.0 if case.is_supervised else share for case in group.cases]
        return cases + self._supervised, shares + [1.0] * len(self._supervised), len(cases)


def _worth(group: Group, count: int, telling_words: frozenset[str]) -> Worth:
    pattern = group[0]
    is_telling = any(word in telling_words for word, _ in pattern.words)
    return is_telling, count / (1 + 2 * pattern.length) ** 2


def _interned(case: Case) -> Case:
    return case._replace(cues=tuple(starmap(shared_cue, case.cues)))
