"""The search for the transitive graph of greatest weight, split into independent parts."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field

import networkx as nx

from relgraph.entailment.closure import Edge

Pair = tuple[int, int]


@dataclass(frozen=True)
class Problem:
    """One component. Its nodes are numbered by their place in `names`."""

    names: list[str]
    unlisted: float  # the weight of a pair that `weights` lacks; never above zero
    weights: dict[Pair, float] = field(default_factory=dict)
    required: set[Pair] = field(default_factory=set)  # all of these have a weight
    forbidden: set[Pair] = field(default_factory=set)


def split_problem(
    weights: Mapping[Edge, float], unlisted: float, required: Set[Edge], forbidden: Set[Edge]
) -> list[Problem]:
    """Return the components that wanted edges join, smallest first.

    No edge between two of them gains anything, and a transitive graph stays transitive without
    such edges, so each can be solved alone (Berant, Dagan and Goldberger 2011).
    """
    wanted = [edge for edge, weight in weights.items() if weight > 0 and edge not in forbidden]
    components = map(sorted, nx.connected_components(nx.Graph([*wanted, *required])))
    problems = [Problem(names, unlisted) for names in sorted(components, key=lambda c: (len(c), c))]
    places = {name: (each, place) for each in problems for place, name in enumerate(each.names)}
    for edge in sorted(weights.keys() | required | forbidden):
        if edge[0] not in places or edge[1] not in places:
            continue
        (problem, premise), (other, hypothesis) = places[edge[0]], places[edge[1]]
        if problem is not other:
            continue
        if edge in forbidden:
            problem.forbidden.add((premise, hypothesis))
            continue
        problem.weights[premise, hypothesis] = weights.get(edge, unlisted)
        if edge in required:
            problem.required.add((premise, hypothesis))
    return problems
