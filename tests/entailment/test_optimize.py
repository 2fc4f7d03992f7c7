import itertools
import math
import random
from functools import cache

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from relgraph.cli.main import app
from relgraph.entailment.closure import Closure
from relgraph.entailment.optimize import PRIOR, optimize
from relgraph.entailment.options import OPTIMIZERS
from relgraph.errors import RelgraphError
from relgraph.loaders.scores import read_scores
from relgraph.loaders.table import read_table

seeded = settings(derandomize=True, deadline=None, database=None)


def pairs_of(nodes):
    return st.sampled_from(list(itertools.permutations(nodes, 2)))


def scores_on(nodes):
    return st.dictionaries(pairs_of(nodes), st.floats(0.01, 0.99), min_size=len(nodes))


def is_transitive(edges):
    return all((a, d) in edges for a, b in edges for c, d in edges if b == c and a != d)


@cache
def transitive_graphs():
    pairs = list(itertools.permutations("abcd", 2))
    choices = itertools.product([0, 1], repeat=len(pairs))
    return list(filter(is_transitive, (set(itertools.compress(pairs, c)) for c in choices)))


def weigh(edges, scores, lam=0.0):
    return sum(math.log(p / (1 - p)) - lam for p in (scores.get(edge, PRIOR) for edge in edges))


def random_scores(size, seed):
    chance = random.Random(seed)
    return {pair: chance.random() for pair in itertools.permutations(map(str, range(size)), 2)}


@seeded
@given(st.lists(pairs_of("abcdefgh")))
def test_closure_equals_networkx(edges):
    expected = sorted(nx.transitive_closure(nx.DiGraph(edges), reflexive=None).edges)
    closure = Closure(edges)
    assert (list(closure), len(closure)) == (expected, len(expected))
    assert [e for e in itertools.product("abcdefgh", repeat=2) if e in closure] == expected


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@seeded
@given(scores_on("abcdefg"), st.sets(pairs_of("abcdefg"), max_size=3), st.sets(pairs_of("abcdefg")))
def test_the_graph_is_transitive_and_obeys_verdicts(optimizer, scores, required, forbidden):
    forbidden -= set(Closure(required))
    solution = optimize(scores, optimizer, required=required, forbidden=forbidden)
    edges = set(solution.closure())
    assert is_transitive(edges)
    assert required <= edges and not forbidden & edges
    assert set(solution.kept) <= scores.keys() | required
    assert solution.objective == pytest.approx(weigh(edges, scores))


@settings(seeded, max_examples=200)
@given(
    scores_on("abcd"),
    st.sampled_from([0.0, 0.7, -0.5]),
    st.lists(pairs_of("abcd"), max_size=3, unique=True),
)
def test_the_ilp_equals_brute_force(scores, lam, verdicts):
    scores = {("a", "b"): 0.5, ("c", "d"): 0.5} | scores
    required, forbidden = set(verdicts[:1]), set(verdicts[1:])
    allowed = [
        graph for graph in transitive_graphs() if required <= graph and not forbidden & graph
    ]
    solution = optimize(scores, "ilp", lam=lam, required=required, forbidden=forbidden)
    assert solution.optimal
    best = max(weigh(graph, scores, lam) for graph in allowed)
    assert solution.objective == pytest.approx(best, abs=1e-5)


def test_the_ilp_settles_a_fractional_relaxation():
    # Any two neighbouring edges of this ring imply an improbable one; half of each weighs more.
    ring = list(itertools.pairwise("abcdea"))
    scores = dict.fromkeys(itertools.permutations("abcde", 2), 0.001) | dict.fromkeys(ring, 0.9)
    solution = optimize(scores, "ilp")
    assert solution.optimal and len(solution.kept) == 2


def test_greedy_closes_a_chain_that_the_others_break():
    scores = {("wed", "marry"): 0.9, ("marry", "love"): 0.6, ("wed", "love"): 0.1}
    assert set(optimize(scores, "greedy").closure()) == scores.keys()
    assert optimize(scores, "greedy", threshold=0.7).kept == [("wed", "marry")]
    assert optimize(scores, "greedy", forbidden=[("wed", "love")]).kept == [("wed", "marry")]
    assert optimize(scores, "ilp").kept == optimize(scores, "fast").kept == [("wed", "marry")]


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_chains_survive_unlisted_pairs_and_certain_scores(optimizer):
    scores = dict.fromkeys(itertools.pairwise("abcdefgh"), 0.8)
    scores |= {("a", "b"): 1.0, ("h", "a"): 0.0, ("a", "a"): 1.0}
    assert list(optimize(scores, optimizer).closure()) == list(
        itertools.combinations("abcdefgh", 2)
    )
    assert optimize({}, optimizer).kept == []


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_the_order_of_the_rows_does_not_matter(optimizer):
    scores = {pair: round(p, 1) for pair, p in random_scores(8, seed=1).items()}
    backward = dict(reversed(scores.items()))
    assert optimize(scores, optimizer).kept == optimize(backward, optimizer).kept


def test_an_ilp_out_of_time_gives_a_transitive_graph_and_the_gap():
    scores = random_scores(10, seed=2)
    solution, best = optimize(scores, "ilp", time_limit=0), optimize(scores, "ilp")
    assert not solution.optimal and is_transitive(set(solution.closure()))
    assert 0 < solution.objective <= best.objective + 1e-6 <= solution.bound
    assert f"gap {solution.gap:.2%}" in solution.warning
    assert best.gap is best.warning is None


def test_verdicts_that_contradict_each_other_are_named():
    with pytest.raises(RelgraphError, match="'a' must not entail 'c'"):
        optimize({}, required=[("a", "b"), ("b", "c")], forbidden=[("a", "c")])


def test_the_known_optima_are_found(shared_data):
    folder = shared_data / "entailment" / "scores"
    for row in read_table(folder / "optima.tsv", ("graph", "objective")):
        scores, best = read_scores(folder / f"{row.get('graph')}.tsv"), float(row.get("objective"))
        assert optimize(scores, "ilp").objective == pytest.approx(best, abs=1e-3)
        assert optimize(scores, "fast").objective >= 0.99 * best


def test_the_command_prints_the_closure(tmp_path):
    path = tmp_path / "scores.tsv"
    path.write_text("premise\thypothesis\tprobability\na\tb\t0.9\nb\tc\t0.7\n")
    command = ["optimize", str(path), "--optimizer", "ilp"]
    assert CliRunner().invoke(app, command).stdout == "a\tb\na\tc\nb\tc\n"
    assert CliRunner().invoke(app, [*command, "--lambda", "1"]).stdout == "a\tb\n"
