"""Chains of entailment edges that lead to a base rule."""

import math
from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import NamedTuple

import networkx as nx

LEAST_PROBABILITY = 1e-9


class Entailment(NamedTuple):
    """One edge of an entailment graph, between two rules' ids or texts."""

    premise: str
    hypothesis: str
    probability: float
    reason: str
    engine: str


def chain_probabilities(steps: Iterable[Entailment], ends: Collection[str]) -> dict[str, float]:
    """Return, for each rule that leads to one of `ends`, the product along its best chain."""
    costs = nx.multi_source_dijkstra_path_length(_backwards(steps, ends), ends)
    return {rule: math.exp(-cost) for rule, cost in costs.items()}


def best_chains(
    steps: Iterable[Entailment], starts: Iterable[str], ends: Collection[str]
) -> dict[str, list[Entailment]]:
    """Return the most probable chain to one of `ends`, for each of `starts` that has any."""
    graph = _backwards(steps, ends)
    paths = nx.multi_source_dijkstra_path(graph, ends) if ends else {}
    return {
        start: [graph.edges[edge]["step"] for edge in pairwise(paths[start])][::-1]
        for start in starts
        if start in paths
    }


def worth_following(
    steps: Collection[Entailment], starts: Collection[str], ends: Collection[str]
) -> set[str]:
    """Return the rules through which a chain from a start could equal or beat those in `steps`."""
    found = chain_probabilities(steps, ends) if ends else {}
    worst = min(found.get(start, 0.0) for start in starts)
    turned = (step._replace(premise=step.hypothesis, hypothesis=step.premise) for step in steps)
    reached = chain_probabilities(turned, starts)
    return {rule for rule, best in reached.items() if best > worst or math.isclose(best, worst)}


def _backwards(steps: Iterable[Entailment], ends: Collection[str]) -> nx.DiGraph:
    graph = nx.DiGraph()
    graph.add_nodes_from(ends)
    # Of two edges between the same rules, the more probable is added last, and stays.
    for step in sorted(steps, key=lambda step: (step.probability, step)):
        cost = -math.log(max(step.probability, LEAST_PROBABILITY))
        graph.add_edge(step.hypothesis, step.premise, weight=cost, step=step)
    return graph
