"""How the optimiser weighs teaching, the subgraph, the engine and verdicts together."""

from dataclasses import replace

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relgraph.entailment.evidence import taught_graph
from relgraph.entailment.graph import Optimiser
from relgraph.entailment.nodes import Judgement, RuleNode
from relgraph.entailment.options import OPTIMIZERS
from relgraph.entailment.scoring import Scores
from relgraph.learning.constants import read_constants

pytestmark = pytest.mark.models


def node(word, confidence, judged=0, **more):
    pattern = f"{{0}} >is {word}.n >of {{1}}"
    return RuleNode(word, word, confidence=confidence, judged=judged, pattern=pattern, **more)


BASE = node("spouse", 0.95, origin="says", is_base=True)


def decided(nodes, pairs=(), optimizer="fast"):
    """Return the selected rules, and each rule's confidence and shift."""
    judged = {(one, other): Judgement(probability, "") for one, other, probability in pairs}
    scores = Scores("engine", BASE, judged, frozenset(judged))
    edges, weighed = taught_graph(
        [BASE, *nodes], scores, read_constants().rule, Optimiser(optimizer)
    )
    graph = nx.DiGraph((edge.premise, edge.hypothesis) for edge in edges)
    graph.add_node(BASE.id)
    return nx.ancestors(graph, BASE.id), weighed


def test_a_word_in_the_subgraph_lifts_a_doubtful_rule():
    nodes = [node("consort", 0.2, in_subgraph=True), node("friend", 0.2)]
    selected, weighed = decided(nodes)
    assert selected == {"consort"}
    assert weighed["consort"].shift > 0 == weighed["friend"].shift


def test_the_engines_no_sinks_a_rule_unless_its_matches_bear_it_out():
    unread, proven = node("daughter", 0.35), node("partner", 0.35, judged=40)
    assert decided([unread, proven], [(unread, BASE, 0.01), (proven, BASE, 0.01)])[0] == {"partner"}


def test_a_yes_carries_to_an_unread_rule_that_entails_it():
    wife, widow, rival = node("wife", 0.9, 20), node("widow", 0.15), node("rival", 0.15, 20)
    selected, weighed = decided([wife, widow, rival], [(widow, wife, 0.9), (rival, wife, 0.9)])
    assert selected == {"wife", "widow"}
    assert 0.25 < weighed["widow"].confidence < 0.9


@pytest.mark.parametrize("no", [{"confidence": 0.0, "judged": 5}, {"verdict": "reject"}])
def test_a_no_carries_to_an_unread_rule_that_it_entails(no):
    son, child = replace(node("son", 0.5), **no), node("child", 0.3)
    assert decided([son, child])[0] == {"child"}
    assert decided([son, child], [(son, child, 0.9)])[0] == set()


def test_a_wrong_rule_says_nothing_of_one_that_it_only_adds_to():
    wife = node("wife", 0.3)
    longer = replace(node("son", 0.0, 5), pattern="{0} >is son.n >of wife.n >of {1}")
    assert decided([wife, longer], [(longer, wife, 0.9)])[0] == {"wife"}


def test_only_an_optimiser_refuses_a_chain_that_the_answers_contradict():
    wife, rival = node("wife", 0.9, 20), node("rival", 0.05, 20)
    assert decided([wife, rival], [(rival, wife, 0.7)], "greedy")[0] == {"wife", "rival"}
    assert decided([wife, rival], [(rival, wife, 0.7)], "ilp")[0] == {"wife"}


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.sampled_from([None, 0.0, 0.2, 0.9]),
            st.sampled_from([None, "accept", "reject"]),
            st.booleans(),
        ),
        min_size=5,
        max_size=5,
    ),
    st.lists(st.tuples(st.integers(0, 4), st.integers(0, 5), st.floats(0.01, 0.99))),
    st.sampled_from(OPTIMIZERS),
)
def test_verdicts_hold_and_no_needless_rule_is_selected(states, links, optimizer):
    nodes = [
        node(word, confidence, verdict=verdict, is_needless=needless and confidence is not None)
        for word, (confidence, verdict, needless) in zip("abcde", states, strict=True)
    ]
    pairs = [(nodes[i], [*nodes, BASE][j], p) for i, j, p in links if i != j]
    selected, _ = decided(nodes, pairs, optimizer)
    for each in nodes:
        if each.verdict or each.is_needless:
            assert (each.id in selected) == (each.verdict == "accept")
