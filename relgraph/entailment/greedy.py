"""The 2017 paper's greedy strategy: keep every pair that is probable enough."""

from collections import defaultdict
from collections.abc import Mapping, Set

from relgraph.entailment.closure import Edge


def solve_greedily(
    scores: Mapping[Edge, float], threshold: float, required: Set[Edge], forbidden: Set[Edge]
) -> list[Edge]:
    """Return the edges at or above the threshold, less the weakest link of any forbidden chain."""
    probable = [edge for edge in scores.keys() - required if scores[edge] >= threshold]
    probable.sort(key=lambda edge: (-scores[edge], edge))
    barred: dict[str, set[str]] = defaultdict(set)
    for premise, hypothesis in forbidden:
        barred[premise].add(hypothesis)
    reached = {source: {source} for source in barred}
    successors: dict[str, list[str]] = defaultdict(list)
    kept = []
    for premise, hypothesis in [*sorted(required), *probable]:
        gained = {
            source: _newly_reached(hypothesis, successors, known)
            for source, known in reached.items()
            if premise in known
        }
        if all(barred[source].isdisjoint(nodes) for source, nodes in gained.items()):
            kept.append((premise, hypothesis))
            successors[premise].append(hypothesis)
            for source, nodes in gained.items():
                reached[source] |= nodes
    return kept


def _newly_reached(start: str, successors: Mapping[str, list[str]], known: set[str]) -> set[str]:
    found: set[str] = set()
    waiting = [start]
    while waiting:
        if (node := waiting.pop()) not in known and node not in found:
            found.add(node)
            waiting += successors.get(node, ())
    return found
