"""A relation's entailment graph, and selection through it, on a real Neo4j."""

import random
from dataclasses import replace

import networkx as nx
import pytest
from projects import judge_in_cypher, rows

from relgraph.cypher import query
from relgraph.entailment import scoring as building
from relgraph.entailment.alignment import Aligner
from relgraph.entailment.engines import load_engine
from relgraph.entailment.nodes import RuleNode
from relgraph.entailment.options import OPTIMIZERS
from relgraph.entailment.shallow_parse import parse_shallowly
from relgraph.pipeline.entailments import entail, load_gold_graph
from relgraph.records import Candidate, Lesson, Relation, Rule
from relgraph.store.graph.entailments import chains_to_base, select_entailing
from relgraph.store.graph.rules import write_lesson, write_selections

pytestmark = pytest.mark.models

SPOUSE = Relation("spouse", {"x": "PERSON", "y": "PERSON"}, symmetric=True)
MARRY, WED, DIVORCE = "{x} married {y}", "{x} wed {y}", "{x} divorced from {y}"
WIDOW, HUSBAND, WIFE, PARTNER = (
    f"{{x}} is the {noun} of {{y}}" for noun in ("widow", "husband", "wife", "spouse")
)
MARRIAGE, LOVE, DATING = (
    "{x}'s marriage to {y}",
    "{x} loved {y}",
    "{x} was in a relationship with {y}",
)
ENTAILING = {MARRY, WED, DIVORCE, WIDOW, HUSBAND, WIFE, PARTNER, MARRIAGE}


def rule(text, relation=SPOUSE):
    """A rule of words in a row."""
    row = text.replace("{x}", "{0}").replace("{y}", "{1}").replace("'s", " 's")
    return Rule(relation.name, f"= {row}", text, ())


class Rules:
    """One relation in the graph, addressed by its rules' texts."""

    def __init__(self, graph, texts, relation=SPOUSE, base=MARRY, **details):
        self.graph, self.relation = graph, relation
        self.texts = {rule(text, relation).id: text for text in texts}
        candidates = tuple(
            replace(
                Candidate(rule(text, relation), "corpus"),
                **{field: values[text] for field, values in details.items() if text in values},
            )
            for text in texts
        )
        write_lesson(graph, Lesson(relation, base and rule(base, relation), candidates, {}, {}, 0))

    def entail(self, engine="adapted", **options):
        entail(self.graph, self.relation, engine=engine, **options)
        return self

    def select(self, method):
        chosen = select_entailing(self.graph, self.relation.name, method)
        return {self.texts[id]: confidence for id, confidence in chosen.items()}

    def chain(self, text):
        id = rule(text, self.relation).id
        return chains_to_base(self.graph, self.relation.name, [id]).get(id)

    def edges(self):
        edges = "MATCH (p)-[e:ENTAILS]->(h) RETURN p.text AS p, h.text AS h, e.engine AS engine"
        return sorted(tuple(row.values()) for row in self.graph.run_text(edges).rows)


@pytest.fixture
def marriage(graph):
    return Rules(graph, sorted(ENTAILING | {LOVE, DATING}))


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_the_graph_finds_what_single_steps_miss(marriage, optimizer):
    marriage.entail(optimizer=optimizer)
    assert set(marriage.select("graph")) == ENTAILING
    assert set(marriage.select("pairwise")) == {MARRY, WED, DIVORCE, MARRIAGE}
    assert set(marriage.select("all")) == ENTAILING | {LOVE, DATING}
    assert not [edge for edge in marriage.edges() if edge[:2] == (MARRY, DIVORCE)]


def test_the_default_engine_selects_the_papers_examples(marriage):
    assert set(marriage.entail("combined").select("graph")) == ENTAILING


def test_a_chain_gives_a_reason_for_each_step(graph):
    rules = Rules(graph, [MARRY, WIFE, PARTNER, MARRIAGE, LOVE]).entail()
    chain = rules.chain(WIFE)
    assert [(step.hypothesis, step.reason) for step in chain] == [
        (PARTNER, "wife → spouse (hypernym)"),
        (MARRIAGE, "spouse → marriage (holonym)"),
        (MARRY, "marriage → marry (derivation)"),
    ]
    product = chain[0].probability * chain[1].probability * chain[2].probability
    assert rules.select("graph")[WIFE] == pytest.approx(product)
    assert rules.chain(MARRY) == []
    assert rules.chain(LOVE) is None


@pytest.mark.parametrize("symmetric", [True, False])
def test_role_order_counts_unless_the_relation_is_symmetric(graph, symmetric):
    turned = "{y} wed {x}"
    rules = Rules(graph, [MARRY, turned], replace(SPOUSE, symmetric=symmetric)).entail()
    assert (turned in rules.select("graph")) == symmetric


def test_chains_do_not_drift_through_rare_senses(graph):
    joined, adopted, espoused = "{x} joined {y}", "{x} adopted {y}", "{x} espoused {y}"
    texts = [MARRY, "{x} conjoined {y}", joined, espoused, adopted]
    rules = Rules(graph, texts, origin={espoused: "synonym"})
    assert not {joined, adopted} & rules.entail().select("graph").keys()


def test_a_rerun_replaces_the_edges(marriage):
    first = marriage.entail().edges()
    assert len(marriage.entail(threshold=0.9).edges()) < len(first)
    assert marriage.entail().edges() == first


def test_the_base_is_else_the_most_frequent_rule(graph):
    rules = Rules(graph, [LOVE, MARRY, WED], base=None, frequency={WED: 9, MARRY: 5}).entail()
    assert rules.chain(WED) == []
    assert set(rules.select("graph")) == {WED, MARRY}


def test_verdicts_act_at_once_and_bind_the_optimiser(graph):
    adore = "{x} adored {y}"
    rules = Rules(graph, [MARRY, WIFE, PARTNER, MARRIAGE, LOVE, adore]).entail()
    judge_in_cypher(graph, {rule(PARTNER): False, rule(LOVE): True})
    for _ in ("at once", "after a rerun"):
        assert set(rules.select("graph")) == {MARRY, MARRIAGE, LOVE, adore}
        assert set(rules.select("pairwise")) == {MARRY, MARRIAGE, LOVE}
        assert PARTNER not in rules.select("all")
        assert rules.chain(WIFE) is None
        rules.entail()
    assert (LOVE, MARRY, "user") in rules.edges()
    assert (PARTNER, MARRIAGE, "adapted") not in rules.edges()


def test_only_taught_uses_the_teacher(graph):
    general, knot = "{x} … wife … {y}", "{x} eloped beside {y}"
    rules = Rules(
        graph,
        [MARRY, WED, DIVORCE, general, knot],
        origin={general: "general"},
        confidence={general: 0.8, knot: 0.9, DIVORCE: 0.0},
        reason={general: "8 of 10 sentences"},
    ).entail()
    taught = rules.select("taught")
    assert set(taught) == {MARRY, WED, general, knot}
    assert [step.reason for step in rules.chain(general)] == ["8 of 10 sentences"]
    assert set(rules.select("graph")) == set(rules.select("pairwise")) == {MARRY, WED, DIVORCE}
    assert general not in rules.select("all")


def test_the_closure_of_entails_is_the_selection_of_either_method(graph):
    rules = Rules(graph, [MARRY, WED, DIVORCE, LOVE], confidence={LOVE: 0.9, DIVORCE: 0.0})
    closure = "MATCH ()-[:BASE]->()<-[:ENTAILS*0..]-(rule) RETURN DISTINCT rule.text"
    for method in ("taught", "graph", "taught"):
        chosen = select_entailing(rules.entail().graph, "spouse", method)
        write_selections(graph, method, {"spouse": chosen})
        for _ in ("after selecting", "after the edges are made again"):
            assert rows(graph, closure) == {(text,) for text in rules.select(method)}
            rules.entail()
    assert rules.select("taught").keys() ^ rules.select("graph").keys() == {LOVE, DIVORCE}


def test_a_gold_graph_takes_the_engines_place(marriage):
    computed = marriage.entail().edges()
    assert load_gold_graph(marriage.graph, SPOUSE, [("{a} bought {b}", "{a} owns {b}")]) == 0
    assert marriage.edges() == computed
    gold = [("{b} Loved {a}", rule(WIFE).id), (WIFE, MARRY), (MARRY, DATING), ("{a} x {b}", MARRY)]
    assert load_gold_graph(marriage.graph, SPOUSE, gold) == 3
    assert set(marriage.select("graph")) == {LOVE, WIFE, MARRY}
    assert set(marriage.select("pairwise")) == {WIFE, MARRY}


@pytest.mark.parametrize("seed", range(8))
def test_the_closure_equals_networkx(graph, seed):
    chance = random.Random(seed)
    texts = [f"rule {number}" for number in range(60)]
    rules = Rules(graph, texts, base=texts[0])
    edges = [tuple(chance.sample(texts, 2)) for _ in range(chance.choice([70, 120, 900]))]
    load_gold_graph(graph, SPOUSE, edges)
    accepted, *rejected = chance.sample(texts[1:], 6)
    judge_in_cypher(graph, {rule(accepted): True} | {rule(text): False for text in rejected})
    reference = nx.DiGraph(edges)
    reference.add_nodes_from(texts)
    reference.remove_nodes_from(rejected)
    goals = {texts[0], accepted}
    assert set(rules.select("graph")) == goals.union(*(nx.ancestors(reference, g) for g in goals))


def test_the_closure_is_a_breadth_first_search(graph):
    def operators(plan):
        yield plan["operatorType"]
        for child in plan.get("children", ()):
            yield from operators(child)

    with graph._session() as session:
        result = session.run(
            "EXPLAIN " + query("selection/select_closure"), relation="r", method="taught"
        )
        assert any("Pruning,BFS" in name for name in operators(result.consume().plan))


def many_rules(count):
    verbs = ["married", "wed", "met", "loved", "divorced"]
    texts = [f"{{x}} {verbs[n % 5]} {{y}} at place{n // 5}" for n in range(count)]
    return [RuleNode(text, text) for text in [MARRY, *texts]]


def test_candidate_pairs_grow_in_step_with_the_rules():
    rules = many_rules(2000)
    pairs = list(building.neighbours({r: parse_shallowly(r.text) for r in rules}, Aligner()))
    assert 1000 < len(pairs) <= building.NEIGHBOURS * len(rules)


def test_the_model_is_asked_no_more_than_the_budget():
    class Counting:
        asked = frozenset()

        def probabilities(self, pairs, progress):
            self.asked |= set(pairs)
            return [0.5] * len(pairs)

    engine = replace(load_engine("combined"), model=Counting())
    building.score_pairs(SPOUSE, many_rules(1500), engine)
    budget = building.QUESTIONS_ABOUT_BASE + building.QUESTIONS_ABOUT_NEIGHBOURS
    assert building.QUESTIONS_ABOUT_BASE <= len(engine.model.asked) <= budget
