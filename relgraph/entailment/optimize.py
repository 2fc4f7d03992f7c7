"""Turn probabilities of entailment into a transitive graph."""

import itertools
import math
import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from relgraph.entailment.closure import Closure, Edge
from relgraph.entailment.greedy import solve_greedily
from relgraph.entailment.ilp import MAX_NODES, solve_exactly
from relgraph.entailment.local_search import search_locally
from relgraph.entailment.options import OPTIMIZERS
from relgraph.entailment.problem import Pair, Problem, split_problem
from relgraph.errors import RelgraphError, check_choice

PRIOR = 0.49  # of a pair that nobody scored: a little under one half, so that chains survive
LEAST_PROBABILITY = 1e-6
MAX_FILLED_NODES = 1000  # where every unlisted pair is wanted, all pairs are held


@dataclass(frozen=True)
class Solution:
    kept: list[Edge]  # the chosen edges that were scored or required; the graph is their closure
    weights: Mapping[Edge, float]
    unlisted: float
    optimal: bool = False
    bound: float | None = None  # on the objective, where the ILP did not finish

    @cached_property
    def _closure(self) -> Closure:
        return Closure(self.kept)

    def closure(self) -> Iterator[Edge]:
        """Yield every edge of the graph, in sorted order."""
        return iter(self._closure)

    @cached_property
    def objective(self) -> float:
        """The summed weight of the graph's edges, those implied included."""
        listed = [weight for edge, weight in self.weights.items() if edge in self._closure]
        return math.fsum(listed) + self.unlisted * (len(self._closure) - len(listed))

    @property
    def gap(self) -> float | None:
        """The most by which the objective can fall short of the best, as a share of the bound."""
        if self.bound is None:
            return None
        return max(0.0, self.bound - self.objective) / max(abs(self.bound), 1e-9)

    @property
    def warning(self) -> str | None:
        if self.gap is None:
            return None
        return (
            f"The ILP ran out of time, or met a component of over {MAX_NODES:,} rules; local "
            f"search did the rest. Objective {self.objective:.2f}, bound {self.bound:.2f}, gap "
            f"{self.gap:.2%}. Allow more time, or use the fast optimizer."
        )


def optimize(
    scores: Mapping[Edge, float],
    optimizer: str = "fast",
    *,
    threshold: float = 0.5,
    lam: float = 0.0,
    required: Iterable[Edge] = (),
    forbidden: Iterable[Edge] = (),
    time_limit: float = 60.0,
) -> Solution:
    """Choose a transitive graph, given the probability of each (premise, hypothesis).

    `greedy` keeps the pairs at or above `threshold`. `ilp` and `fast` maximise the sum over edges
    of log(p / (1 - p)) - `lam` (Berant, Dagan and Goldberger 2010); a threshold other than one half
    moves the point where a scored pair starts to gain. The graph has every `required` edge, and no
    chain in it joins a `forbidden` pair. `time_limit`, in seconds, binds the ILP.

    >>> scores = {("wed", "marry"): 0.9, ("marry", "love"): 0.6, ("wed", "love"): 0.1}
    >>> optimize(scores, "ilp").kept
    [('wed', 'marry')]
    """
    _check_settings(optimizer, threshold, lam, time_limit)
    scores = {edge: scores[edge] for edge in _without_loops(scores)}
    must, must_not = _without_loops(required), _without_loops(forbidden)
    _check_constraints(must, must_not)
    cost = lam + log_odds(threshold)
    weights = {edge: log_odds(probability) - cost for edge, probability in scores.items()}
    unlisted = log_odds(PRIOR) - lam
    if optimizer == "greedy":
        kept = solve_greedily(scores, threshold, must, must_not)
        return Solution(sorted(kept), weights, unlisted)
    if unlisted > 0:
        weights = _fill_in(weights, must, unlisted)
    problems = split_problem(weights, min(unlisted, 0.0), must, must_not)
    if optimizer == "fast":
        kept = [edge for each in problems for edge in _named(each, search_locally(each))]
        return Solution(sorted(kept), weights, unlisted)
    kept, bound = _solve_in_time(problems, time.monotonic() + time_limit)
    return Solution(sorted(kept), weights, unlisted, optimal=bound is None, bound=bound)


def log_odds(probability: float) -> float:
    kept_off_the_ends = min(max(probability, LEAST_PROBABILITY), 1 - LEAST_PROBABILITY)
    return math.log(kept_off_the_ends / (1 - kept_off_the_ends))


def _solve_in_time(problems: list[Problem], deadline: float) -> tuple[list[Edge], float | None]:
    """Return the edges and, unless they are proven best, a bound on the objective."""
    kept, bound, finished = [], 0.0, True
    for problem in problems:
        outcome = solve_exactly(problem, deadline)
        finished &= outcome.chosen is not None
        bound += outcome.bound
        kept += _named(
            problem, search_locally(problem) if outcome.chosen is None else outcome.chosen
        )
    return kept, None if finished else bound


def _named(problem: Problem, pairs: list[Pair]) -> list[Edge]:
    return [(problem.names[premise], problem.names[hypothesis]) for premise, hypothesis in pairs]


def _without_loops(edges: Iterable[Edge]) -> set[Edge]:
    return {edge for edge in edges if edge[0] != edge[1]}


def _fill_in(weights: dict[Edge, float], required: set[Edge], unlisted: float) -> dict[Edge, float]:
    nodes = {node for edge in [*weights, *required] for node in edge}
    if len(nodes) > MAX_FILLED_NODES and len(weights) < len(nodes) * (len(nodes) - 1):
        raise RelgraphError(
            f"A lambda under {log_odds(PRIOR):.2f} rewards every unscored pair, which works for at "
            f"most {MAX_FILLED_NODES:,} rules. Lower the threshold instead."
        )
    return dict.fromkeys(itertools.permutations(nodes, 2), unlisted) | weights


def _check_settings(optimizer: str, threshold: float, lam: float, time_limit: float) -> None:
    check_choice("optimizer", optimizer, OPTIMIZERS)
    if not 0 <= threshold <= 1:
        raise RelgraphError(f"The threshold is {threshold}; give a probability from 0 to 1.")
    if not abs(lam) <= 1000:
        raise RelgraphError(f"Lambda is {lam}; give a number from -1000 to 1000.")
    if not time_limit >= 0:
        raise RelgraphError(f"The time limit is {time_limit}; give 0 or more seconds.")


def _check_constraints(required: set[Edge], forbidden: set[Edge]) -> None:
    implied = Closure(required)
    for edge in sorted(forbidden):
        if edge in implied:
            raise RelgraphError(
                f"{edge[0]!r} must not entail {edge[1]!r}, yet the required edges say that it "
                "does; change one of the verdicts."
            )
