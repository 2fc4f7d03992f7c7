"""Time the optimisers, and compare the ILP with the full formulation on the same solver.

    python benchmarks/optimizers.py [--data ../shared/data/entailment] [--only PART]

Parts: `optima` (scored graphs with known optima), `full` (the full formulation), `noisy` (new
scores drawn around the gold graphs), `scale` (20,000 rules with 100,000 scored pairs).
"""

import argparse
import itertools
import math
import random
import time
from collections.abc import Callable
from pathlib import Path

import highspy
import numpy as np

from relgraph.entailment.closure import Edge
from relgraph.entailment.optimize import Solution, log_odds, optimize
from relgraph.loaders.gold_graphs import read_gold_graph
from relgraph.loaders.scores import read_scores
from relgraph.loaders.table import read_table

Scores = dict[Edge, float]

RULES, PAIRS = 20_000, 100_000
MAX_NOISY_NODES = 250


def timed(scores: Scores, optimizer: str) -> tuple[Solution, float]:
    start = time.perf_counter()
    solution = optimize(scores, optimizer)
    return solution, time.perf_counter() - start


def compare(name: str, scores: Scores) -> str:
    (exact, exact_time), (fast, fast_time) = timed(scores, "ilp"), timed(scores, "fast")
    best = exact.bound or exact.objective
    return (
        f"{name:14} ilp {exact.objective:10.4f} {exact_time:6.2f} s  gap {exact.gap or 0:.2%}   "
        f"fast {fast.objective / best:7.2%} of it {fast_time:5.2f} s"
    )


def optima(data: Path) -> None:
    for row in read_table(data / "scores" / "optima.tsv", ("graph", "objective")):
        scores = read_scores(data / "scores" / f"{row.get('graph')}.tsv")
        print(compare(row.get("graph"), scores), f"  known optimum {row.get('objective')}")


def solve_full_formulation(scores: Scores) -> float:
    """Give HiGHS a variable for every pair and a constraint for every triple."""
    nodes = sorted({node for edge in scores for node in edge})
    size = len(nodes)
    weights = [0.0 if i == j else log_odds(scores[i, j]) for i in nodes for j in nodes]
    i, j, k = np.indices((size,) * 3).reshape(3, -1)
    rows = np.column_stack([i * size + j, j * size + k, i * size + k])
    rows = rows[(i != j) & (j != k) & (i != k)].astype(np.int32)
    columns, count = np.arange(size**2, dtype=np.int32), len(rows)
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.addVars(size**2, np.zeros(size**2), np.ones(size**2))
    highs.changeColsCost(size**2, columns, np.array(weights))
    highs.changeColsIntegrality(size**2, columns, np.full(size**2, highspy.HighsVarType.kInteger))
    lower, starts = np.full(count, -highspy.kHighsInf), np.arange(0, rows.size, 3, dtype=np.int32)
    signs = np.tile([1.0, 1.0, -1.0], count)
    highs.addRows(count, lower, np.ones(count), rows.size, starts, rows.ravel(), signs)
    highs.changeObjectiveSense(highspy.ObjSense.kMaximize)
    highs.run()
    return highs.getObjectiveValue()


def full(data: Path) -> None:
    scores = read_scores(data / "scores" / "acne.tsv")
    solution, ours = timed(scores, "ilp")
    start = time.perf_counter()
    objective = solve_full_formulation(scores)
    theirs = time.perf_counter() - start
    print(
        f"100 nodes: full formulation {objective:.4f} in {theirs:.1f} s, "
        f"ilp {solution.objective:.4f} in {ours:.2f} s: {theirs / ours:.0f}x"
    )


def noisy_probability(holds: bool, chance: random.Random) -> float:
    return 1 / (1 + math.exp(-chance.gauss(1.5 if holds else -2.5, 1.5)))


def noisy(data: Path) -> None:
    for path in sorted((data / "graphs").glob("*.edges.tsv")):
        graph, chance = read_gold_graph(path), random.Random(0)
        if len(graph.nodes) <= MAX_NOISY_NODES:
            pairs = itertools.permutations(graph.nodes, 2)
            scores = {pair: noisy_probability(pair in graph.edges, chance) for pair in pairs}
            print(compare(path.name.split(".")[0], scores))


def clusters(chance: random.Random) -> Scores:
    """Groups of 20 rules in four levels, with pairs scored within each."""
    scores: Scores = {}
    while len(scores) < PAIRS:
        first = chance.randrange(0, RULES, 20)
        i, j = chance.sample(range(20), 2)
        scores[str(first + i), str(first + j)] = noisy_probability(i // 5 >= j // 5, chance)
    return scores


def hierarchy(chance: random.Random) -> Scores:
    """One tree, with every rule also scored against the root both ways, as in `entail`."""
    scores: Scores = {}
    for node in range(1, RULES):
        for general in (0, node // 4, node // 16):
            scores[str(node), str(general)] = noisy_probability(True, chance)
        scores["0", str(node)] = noisy_probability(False, chance)
    while len(scores) < PAIRS:
        i, j = chance.sample(range(RULES), 2)
        scores.setdefault((str(i), str(j)), noisy_probability(False, chance))
    return scores


def no_structure(chance: random.Random) -> Scores:
    """Random pairs with random probabilities: one large component."""
    scores: Scores = {}
    while len(scores) < PAIRS:
        i, j = chance.sample(range(RULES), 2)
        scores[str(i), str(j)] = chance.random()
    return scores


def scale(data: Path) -> None:
    for make in (clusters, hierarchy, no_structure):
        solution, seconds = timed(make(random.Random(0)), "fast")
        ceiling = sum(weight for weight in solution.weights.values() if weight > 0)
        print(
            f"{make.__name__:14} fast {seconds:5.1f} s, {len(solution.kept):,} edges kept, "
            f"objective {solution.objective:,.0f} (all positive weights: {ceiling:,.0f})"
        )


PARTS: dict[str, Callable[[Path], None]] = {
    part.__name__: part for part in (optima, full, noisy, scale)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data/entailment"))
    parser.add_argument("--only", choices=PARTS, action="append")
    arguments = parser.parse_args()
    for name in arguments.only or PARTS:
        PARTS[name](arguments.data)
