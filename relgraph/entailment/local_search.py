"""The fast optimiser: a local search that keeps the graph transitive at every step.

After tree-node-fix (Berant, Dagan, Adler and Goldberger 2012), but on any transitive graph, not
only forests. One move adds an edge with all that it implies. The other takes out a node, or a class
of equivalent nodes, and puts it back where it gains most.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Set
from dataclasses import dataclass

from relgraph.entailment.problem import Pair, Problem

MAX_ROUNDS = 20
ENOUGH_GAIN = 0.001  # of the objective, in a round
ANCHORS = 4  # neighbours on each side next to which a node is tried
MAX_IMPLIED = 2000  # pairs weighed for one new edge; larger changes are left to the other move
EPSILON = 1e-6

NOTHING: Set[int] = frozenset()


def search_locally(problem: Problem) -> list[Pair]:
    """Return the weighted pairs of a good transitive graph. The same problem gives the same one."""
    graph = _Graph(problem)
    for pair in problem.required:
        graph.add(*pair)
    attractive = [pair for pair, weight in problem.weights.items() if weight > 0]
    attractive.sort(key=problem.weights.__getitem__, reverse=True)
    total = 0.0
    for _ in range(MAX_ROUNDS):
        gain = sum(graph.add_if_better(*pair) for pair in attractive)
        gain += sum(graph.move({node}) for node in range(len(problem.names)))
        gain += sum(graph.move(members) for members in graph.classes())
        total += gain
        if gain <= ENOUGH_GAIN * total:
            break
    return [(i, j) for i, j in problem.weights if j in graph.above[i]]


class _Graph:
    """A transitive graph: above[v] is v and all it entails, below[v] v and all that entail it."""

    def __init__(self, problem: Problem) -> None:
        nodes = range(len(problem.names))
        self.above = [{node} for node in nodes]
        self.below = [{node} for node in nodes]
        self.unlisted = problem.unlisted
        # Every pair weighs `unlisted`, and a few have a bonus, so sums over large sets are cheap.
        self.bonus_out: list[dict[int, float]] = [{} for _ in nodes]
        self.bonus_in: list[dict[int, float]] = [{} for _ in nodes]
        above_all = 1 + sum(map(abs, problem.weights.values())) - self.unlisted * len(nodes) ** 2
        weights = (
            problem.weights
            | dict.fromkeys(problem.required, above_all)
            | dict.fromkeys(problem.forbidden, -math.inf)
        )
        for (i, j), weight in weights.items():
            self.bonus_out[i][j] = self.bonus_in[j][i] = weight - self.unlisted

    def add(self, premise: int, hypothesis: int) -> None:
        lower = self.below[premise] - self.below[hypothesis]
        upper = self.above[hypothesis] - self.above[premise]
        for node in lower:
            self.above[node] |= upper
        for node in upper:
            self.below[node] |= lower

    def add_if_better(self, premise: int, hypothesis: int) -> float:
        """Add an edge and those that follow from it, if together they gain. Return the gain."""
        if hypothesis in self.above[premise] or len(self.below[premise]) > MAX_IMPLIED:
            return 0.0
        lower = self.below[premise] - self.below[hypothesis]
        upper = self.above[hypothesis] - self.above[premise]
        if len(lower) * len(upper) > MAX_IMPLIED:
            return 0.0
        gain = sum(
            _weigh(upper - self.above[node], self.bonus_out[node], self.unlisted) for node in lower
        )
        if gain <= EPSILON:
            return 0.0
        self.add(premise, hypothesis)
        return gain

    def classes(self) -> Iterator[set[int]]:
        """Yield each set of two or more equivalent nodes, as it is when its turn comes."""
        done: set[int] = set()
        for node in range(len(self.above)):
            if node not in done and len(members := self.above[node] & self.below[node]) > 1:
                done |= members
                yield members

    def move(self, group: set[int]) -> float:
        """Give equivalent nodes the best place found among the rest. Return the gain."""
        unlisted = self.unlisted * len(group)
        down = _Side.of(group, self.bonus_in, unlisted, self.below, self.above)
        up = _Side.of(group, self.bonus_out, unlisted, self.above, self.below)
        old_lower, old_upper = down.through(min(group)), up.through(min(group))
        old = _weigh(old_lower, down.bonus, unlisted) + _weigh(old_upper, up.bonus, unlisted)
        if down.most + up.most <= old + EPSILON:
            return 0.0
        places = [
            *_places(down, up, old_lower),
            *((weight, lower, upper) for weight, upper, lower in _places(up, down, old_upper)),
        ]
        weight, lower, upper = max(places, key=lambda place: place[0])
        if weight <= old + EPSILON:
            return 0.0
        down.rewire(old_lower, lower)
        up.rewire(old_upper, upper)
        return weight - old


@dataclass(slots=True)
class _Side:
    """What a group could have on one side of it: below, or above."""

    group: set[int]
    bonus: dict[int, float]
    unlisted: float
    onward: list[set[int]]  # what comes with a node that is taken on this side
    backward: list[set[int]]
    attractive: list[int]  # best first
    most: float  # the weight of all of those

    @classmethod
    def of(
        cls,
        group: set[int],
        bonuses: list[dict[int, float]],
        unlisted: float,
        onward: list[set[int]],
        backward: list[set[int]],
    ) -> _Side:
        bonus = bonuses[min(group)] if len(group) == 1 else _joint_bonus(group, bonuses)
        attractive = [node for node, value in bonus.items() if value + unlisted > 0]
        attractive.sort(key=bonus.__getitem__, reverse=True)
        most = sum(map(bonus.__getitem__, attractive)) + unlisted * len(attractive)
        return cls(group, bonus, unlisted, onward, backward, attractive, most)

    def through(self, node: int) -> set[int]:
        return self.onward[node] - self.group

    def is_hopeless(self, node: int) -> bool:
        """Return whether a node brings more unlisted pairs than all gains could pay for."""
        unlisted_pairs = len(self.onward[node]) - len(self.group) - len(self.bonus)
        return self.most + self.unlisted * unlisted_pairs < 0

    def fill(self, opposite: Set[int]) -> tuple[float, set[int]]:
        """Choose nodes that are already joined to all those on the opposite side."""
        total, chosen = 0.0, set(self.group)
        allowed = [node for node in self.attractive if opposite <= self.backward[node]]
        while allowed:
            before, refused = total, []
            for node in allowed:
                if node in chosen or self.is_hopeless(node):
                    continue
                more = self.onward[node] - chosen
                if (gain := _weigh(more, self.bonus, self.unlisted)) > 0:
                    total += gain
                    chosen |= more
                else:
                    refused.append(node)
            allowed = refused if total > before else []  # their cost may have been paid since
        return total, chosen - self.group

    def rewire(self, old: Set[int], new: Set[int]) -> None:
        for node in old - new:
            self.backward[node] -= self.group
        for node in new - old:
            self.backward[node] |= self.group
        for member in self.group:
            self.onward[member] = {*new, *self.group}


def _places(
    near: _Side, far: _Side, current: Set[int]
) -> Iterator[tuple[float, Set[int], Set[int]]]:
    """From several starts on the near side, yield a weight, the near nodes and the far nodes."""
    anchors = [node for node in near.attractive[:ANCHORS] if not near.is_hopeless(node)]
    tried: list[Set[int]] = []
    for start in [current, NOTHING, *map(near.through, anchors)]:
        far_weight, far_nodes = far.fill(start)
        if far_nodes not in tried:
            tried.append(far_nodes)
            near_weight, near_nodes = near.fill(far_nodes)
            yield near_weight + far_weight, near_nodes, far_nodes
        yield _weigh(start, near.bonus, near.unlisted) + far_weight, start, far_nodes


def _joint_bonus(group: set[int], bonuses: list[dict[int, float]]) -> dict[int, float]:
    joint: dict[int, float] = defaultdict(float)
    for member in group:
        for node, value in bonuses[member].items():
            if node not in group:
                joint[node] += value
    return joint


def _weigh(nodes: Set[int], bonus: dict[int, float], unlisted: float) -> float:
    return unlisted * len(nodes) + sum(map(bonus.__getitem__, bonus.keys() & nodes))
