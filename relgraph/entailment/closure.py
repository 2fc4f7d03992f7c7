"""The transitive closure of a graph, held as one bit for each pair."""

from collections.abc import Iterable, Iterator

import networkx as nx

Edge = tuple[str, str]


class Closure:
    """The pairs of different nodes that a chain of `edges` joins.

    >>> list(Closure([("widow", "wife"), ("wife", "spouse")]))
    [('widow', 'spouse'), ('widow', 'wife'), ('wife', 'spouse')]
    """

    def __init__(self, edges: Iterable[Edge]) -> None:
        graph = nx.DiGraph(list(edges))
        # Bits are numbered within a component, so that many small ones take little room.
        self._places: dict[str, tuple[list[str], int]] = {}
        for component in map(sorted, nx.weakly_connected_components(graph)):
            self._places |= {node: (component, bit) for bit, node in enumerate(component)}
        self._reach: dict[str, int] = {}
        classes = nx.condensation(graph)
        reach: dict[int, int] = {}
        for each in reversed(list(nx.topological_sort(classes))):
            members = classes.nodes[each]["members"]
            bits = sum(1 << self._places[node][1] for node in members)
            for successor in classes[each]:
                bits |= reach[successor]
            reach[each] = bits
            self._reach |= dict.fromkeys(members, bits)

    def __len__(self) -> int:
        return sum(bits.bit_count() - 1 for bits in self._reach.values())

    def __contains__(self, edge: Edge) -> bool:
        premise, hypothesis = edge
        if premise == hypothesis or premise not in self._places or hypothesis not in self._places:
            return False
        component, bit = self._places[hypothesis]
        return component is self._places[premise][0] and bool(self._reach[premise] >> bit & 1)

    def __iter__(self) -> Iterator[Edge]:
        """Yield the pairs in sorted order."""
        for premise in sorted(self._reach):
            component, own_bit = self._places[premise]
            digits = f"{self._reach[premise] ^ 1 << own_bit:b}"[::-1]
            bit = -1
            while (bit := digits.find("1", bit + 1)) >= 0:
                yield premise, component[bit]
