"""The shortest paths along a sentence's links."""

from typing import NamedTuple

LONGEST_PATH = 5  # links; further apart, two mentions have nothing to do with each other
_TIES = 3  # equally short paths that are followed


class Path(NamedTuple):
    steps: tuple[str, ...]  # ">subj" goes down a link to its dependent, "<subj" up to its head
    tokens: tuple[int, ...]  # those passed on the way: one fewer than the steps


class Search:
    """A breadth-first search from one token, taken only as far as it is asked to go."""

    def __init__(self, start: int, neighbours: dict[int, list[tuple[str, int]]]) -> None:
        self._start, self._neighbours = start, neighbours
        self._arrivals: dict[int, list[tuple[str, int]]] = {start: []}  # steps, and from where
        self._frontier, self._depth = [start], 0
        self._paths: dict[int, list[Path]] = {}

    def paths(self, end: int) -> list[Path]:
        if end not in self._paths:
            while end not in self._arrivals and self._frontier and self._depth < LONGEST_PATH:
                self._widen()
            found = self._paths[end] = []
            for step, token in self._arrivals.get(end, ()):
                if token == self._start:
                    found.append(Path((step,), ()))
                else:
                    found += [Path((*s, step), (*t, token)) for s, t in self.paths(token)]
            del found[_TIES:]
        return self._paths[end]

    def _widen(self) -> None:
        reached: dict[int, list[tuple[str, int]]] = {}
        for token in self._frontier:
            for step, other in self._neighbours.get(token, ()):
                if other not in self._arrivals:
                    reached.setdefault(other, []).append((step, token))
        self._arrivals |= reached
        self._frontier, self._depth = list(reached), self._depth + 1
