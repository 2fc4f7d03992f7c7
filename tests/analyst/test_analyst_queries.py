"""Each query in cypher/analyst/, on a small extracted graph and on entailment graphs made here."""

import itertools
import random
import re

import networkx
import projects
import pytest
from projects import judge_in_cypher

import relgraph
from relgraph.analyst.catalogue import analyst_queries
from relgraph.choices import METHODS
from relgraph.records import Candidate, Lesson, Relation, Rule
from relgraph.rules.ruleset import MIN_RULE_CONFIDENCE
from relgraph.semantics.defaults import DEFAULT_MIN_FREQUENCY
from relgraph.store.graph.rules import write_lesson, write_selections
from relgraph.store.graph.wordnet import load_wordnet

TEXTS = projects.A | projects.B | {"c1": "Laura Finch married Peter Stone."}
MARRIED = "{person} married {spouse}"
BASE = "{person} is married to {spouse}"


def asker(workspace):
    def ask(query, /, **parameters):
        return relgraph.run_cypher(workspace, query, parameters).rows

    return ask


def columns(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


@pytest.fixture(scope="module")
def workspace(module_env, session_graph, tmp_path_factory):
    load_wordnet(session_graph)
    folder = tmp_path_factory.mktemp("analyst")
    (folder / "relations.toml").write_text(projects.RELATIONS)
    corpus = projects.write_corpus(folder / "corpus.jsonl", TEXTS)
    with relgraph.Workspace(workers=1) as workspace:
        relgraph.run(workspace, corpus, folder / "relations.toml", teacher="none")
        yield workspace


@pytest.fixture
def ask(workspace):
    return asker(workspace)


def test_relations(ask):
    assert columns(ask("relations"), "relation", "base", "facts") == [
        ("acquired", "{buyer} acquired {target}", 2),
        ("spouse", BASE, 2),
    ]


def test_subgraph_and_senses(ask):
    senses = {row["synset"]: row for row in ask("senses", relation="SPOUSE")}
    assert senses["marry.v.01"]["top"] and MARRIED in senses["marry.v.01"]["rules"]
    drawn = {row["synset"]["id"]: row for row in ask("subgraph", relation="spouse")}
    assert drawn.keys() == senses.keys()
    assert all(bool(drawn[id]["core"]) == senses[id]["top"] for id in senses)
    assert "marry.v" in drawn["marry.v.01"]["rules"][0][-1]["words"]


def test_top_rules(ask):
    (row,) = ask("top_rules", relation="acquired", limit=1)
    assert (row["rule"], row["facts"]) == ("{buyer} acquired {target}", 2)


def test_rules_with_word(ask):
    rows = columns(ask("rules_with_word", word="Marry"), "rule", "selected", "senses")
    assert (MARRIED, True, ["marry.v.01"]) in rows


def test_find_entities(ask):
    assert columns(ask("find_entities", text="NORL"), "type", "facts") == [("ORG", 2)]


def test_entity_facts(ask):
    rows = ask("entity_facts", name="Anna Berg")
    assert columns(rows, "document", "sentence") == [(id, TEXTS[id]) for id in ("a1", "b1")]
    assert {each.partition(": ")[2] for each in rows[0]["arguments"]} == {"Anna Berg", "Tom Hale"}


def test_entity_graph(ask):
    (row,) = ask("entity_graph", name="Anna Berg")
    assert {path[-1]["name"] for path in row["arguments"]} == {"Anna Berg", "Tom Hale"}
    assert {path[-1]["text"] for path in row["evidence"]} == {TEXTS["a1"], TEXTS["b1"]}
    assert MARRIED in {path[-1]["text"] for path in row["rules"]}


def test_facts_graph(ask):
    assert sorted(str(row["path"]) for row in ask("facts_graph", relation="acquired")) == [
        "(:Entity Norland Corporation)-[:ACQUIRED]->(:Entity Quillon Ltd)",
        "(:Entity Norland Corporation)-[:ACQUIRED]->(:Entity Vexa Inc)",
    ]


def test_document_facts(ask):
    assert columns(ask("document_facts", document="a3"), "factuality", "sentence") == [
        ("negated", "Laura Finch did not marry Peter Stone.")
    ]


def test_contradictions(ask):
    assert columns(ask("contradictions"), "asserted", "denied") == [
        (["c1: Laura Finch married Peter Stone."], ["a3: Laura Finch did not marry Peter Stone."])
    ]


def test_paths(ask):
    (row,) = ask("paths", **{"from": "Vexa Inc", "to": "Quillon Ltd"})
    assert [step["name"] for step in row["path"][::2]][1:] == ["Norland Corporation", "Quillon Ltd"]
    assert (
        ask("paths", **{"from": "Anna Berg", "to": "Laura Finch"}) == []
    )  # only a rule joins them
    assert ask("paths", **{"from": "Anna Berg", "to": "Anna Berg"}) == []


def test_disagreement_agrees_with_select(workspace, ask):
    chosen = {}
    for method in METHODS:
        selections = relgraph.choose(workspace, method).selections
        chosen[method] = {r.id for s in selections for r in s.rules if r.relation == "spouse"}
    assert len(set(map(frozenset, chosen.values()))) > 2
    for first, second in itertools.combinations_with_replacement(METHODS, 2):
        rows = ask("disagreement", relation="spouse", first=first, second=second, limit=9999)
        assert {row["id"]: row["only_in"] for row in rows} == {
            id: first if id in chosen[first] else second for id in chosen[first] ^ chosen[second]
        }, (first, second)


def test_a_rule_without_its_edges_is_not_selected(workspace, ask):
    rule = {"relation": "spouse", "rule": "{person} wed {spouse}"}
    assert ask("why_rule", **rule)[0]["selected"]
    cut = "MATCH (:Rule {text: $rule})-[edge:ENTAILS]->() DELETE edge"
    relgraph.run_cypher(workspace, cut, rule, write=True)
    relgraph.select(workspace)
    assert not ask("why_rule", **rule)[0]["selected"]


def test_a_rule_rejected_in_cypher_loses_its_facts(workspace, ask):
    rule = {"relation": "acquired", "rule": "{buyer} acquired {target}"}
    with pytest.raises(relgraph.RelgraphError, match="--write"):
        ask("reject_rule", **rule)
    try:
        rows = relgraph.run_cypher(workspace, "reject_rule", rule, write=True).rows
        assert max(row["facts"] for row in rows) == 2
        relgraph.extract(workspace)
        assert set(columns(ask("why_rule", **rule), "selected", "why")) == {
            (False, "a user rejected it")
        }
        assert ask("facts_graph", relation="acquired") == []
    finally:
        relgraph.withdraw_verdict(workspace, rule["rule"], "acquired")


@pytest.fixture
def entailments(module_env, session_graph):
    """A function that stores the relation "r": rules named by numbers, with 0 as the base."""

    graph = session_graph

    def store(size, edges, rejected=(), unselected=(), doubted=None):
        rules = [Rule("r", str(n), str(n), ()) for n in range(size)]
        candidates = [
            Candidate(rule, "corpus", 1, size - n, 0.1 if n == doubted else None)
            for n, rule in enumerate(rules)
        ]
        relation = Relation("r", {"a": "ANY", "b": "ANY"})
        write_lesson(graph, Lesson(relation, rules[0], tuple(candidates), {}, {}, 0))
        edge = {"probability": 0.9, "reason": "given", "engine": "gold"}
        rows = [edge | {"premise": rules[a].id, "hypothesis": rules[b].id} for a, b in edges]
        graph.write_rows("entailments/write", rows, relation="r", method="taught", optimizer=None)
        judge_in_cypher(graph, {rules[n]: False for n in rejected})
        kept = {rule.id: 0.9 for n, rule in enumerate(rules) if n not in {*rejected, *unselected}}
        write_selections(graph, "taught", {"r": kept})
        return asker(workspace)

    with relgraph.Workspace() as workspace:
        yield store
    graph.run_text(
        "MATCH (n:Rule|Relation) WHERE 'r' IN [n.relation, n.name] DETACH DELETE n", write=True
    )


def reduced(edges, nodes):
    """The groups of equivalent nodes, and the pairs of groups that no chain implies."""
    whole = networkx.DiGraph(edges)
    whole.add_nodes_from(nodes)
    groups = networkx.condensation(networkx.transitive_closure(whole).subgraph(nodes))
    members = {n: frozenset(groups.nodes[n]["members"]) for n in groups}
    steps = networkx.transitive_reduction(groups).edges
    return set(members.values()), {(members[a], members[b]) for a, b in steps}


@pytest.mark.parametrize("seed", range(6))
def test_hierarchies_are_the_reduced_graph_of_equivalent_rules(entailments, seed):
    chance = random.Random(seed)
    pairs = itertools.permutations(range(14), 2)
    edges = [(a, b) for a, b in pairs if chance.random() < (0.3 if a > b else 0.04)] + [(1, 0)]
    ask = entailments(14, edges, rejected=[5])
    edges = [(a, b) for a, b in edges if 5 not in (a, b)]
    under = sorted({0, *networkx.ancestors(networkx.DiGraph(edges), 0)})

    for limit in (14, 6):
        rows = ask("hierarchy", relation="r", limit=limit)
        groups = {row["group"]: frozenset(map(int, row["rules"])) for row in rows}
        steps = {(groups[row["group"]], groups[n]) for row in rows for n in row["entailed_groups"]}
        assert (set(groups.values()), steps) == reduced(edges, under[:limit])

    rows = ask("hierarchy_graph", relation="r")
    number = {rule["key"]: int(rule["text"]) for row in rows for rule in row["rules"]}
    drawn = [
        (number[e["_start"]], number[e["_end"]]) for r in rows for e in r["within"] + r["upward"]
    ]
    groups, steps = reduced(edges, under)
    assert {frozenset(int(rule["text"]) for rule in row["rules"]) for row in rows} == groups
    assert reduced(drawn, under) == (groups, steps)
    assert sum(len(row["upward"]) for row in rows) == len(steps)


def test_why_rule(entailments):
    ask = entailments(
        6, [(1, 0), (2, 1), (3, 0), (4, 3)], rejected=[3], unselected=[4, 5], doubted=5
    )
    rows = [ask("why_rule", relation="r", rule=n)[0] for n in range(6)]
    assert columns(rows, "selected", "why") == [
        (True, "it is the base pattern"),
        (True, "it entails the base pattern"),
        (True, 'it entails the selected rule "1"'),
        (False, "a user rejected it"),
        (False, "no chain of entailments leads from it to the base pattern"),
        (False, "by all the evidence, too few of its matches are right"),
    ]
    assert columns(rows[2]["chain"], "entails", "reason") == [("1", "given"), ("0", "given")]
    assert ask("why_rule", relation="r", rule=rows[2]["id"]) == [rows[2]]


def test_a_dense_cyclic_graph_is_searched_and_not_enumerated(entailments):
    """Two cliques of 30 have more paths than any server could list. The second has no way out."""
    edges = [*itertools.permutations(range(30), 2), *itertools.permutations(range(30, 60), 2)]
    ask = entailments(60, [*edges, (29, 30)], unselected=range(30, 60))
    assert [len(row["rules"]) for row in ask("hierarchy", relation="r")] == [30]
    assert [len(row["within"]) for row in ask("hierarchy_graph", relation="r")] == [28]
    assert ask("why_rule", relation="r", rule=45)[0]["chain"] is None
    assert len(ask("disagreement", relation="r", first="all", second="taught")) == 30


@pytest.mark.parametrize("query", analyst_queries().values(), ids=analyst_queries())
def test_a_query_declares_its_parameters(query):
    assert set(re.findall(r"\$(\w+)", query.filled({}))) == set(query.parameters)


def test_disagreement_has_the_defaults_of_select():
    query = analyst_queries()["disagreement"]
    assert query.defaults["min_frequency"] == DEFAULT_MIN_FREQUENCY
    assert query.parameters["first"].meaning == f"one of {', '.join(METHODS)}"


def test_why_rule_explains_by_the_threshold_that_selection_uses():
    """Browser runs the query with no help from Python, so it has the number written in it."""
    thresholds = re.findall(r"confidence\)? [<>]=? ([\d.]+)", analyst_queries()["why_rule"].text)
    assert set(map(float, thresholds)) == {MIN_RULE_CONFIDENCE}
