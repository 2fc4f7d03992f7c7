"""Scoring a workspace, which must come out as it went in."""

import json
from itertools import permutations
from pathlib import Path

import pytest
from projects import snapshot, write_corpus
from typer.testing import CliRunner

import relgraph
from relgraph.choices import METHODS
from relgraph.cli.main import app
from relgraph.evaluation.counts import Counts

UNSEEN = {"u1": "Rosa Diaz married Karl Weber.", "u2": "Rosa Diaz met Karl Weber."}
WEDDING = [
    {"relation": "spouse", "args": {"person": [one], "spouse": [other]}}
    for one, other in permutations([[0, 9], [18, 28]])
]
GOLD_RULES = (
    "relation,rule,verdict\n"
    "spouse,{person} married {spouse},accept\n"
    "spouse,{person} met {spouse},reject\n"
)


def write_gold(**facts):
    lines = [
        {"id": id, "level": "entity", "judged": ["spouse"], "facts": each}
        for id, each in facts.items()
    ]
    Path("gold.jsonl").write_text("\n".join(map(json.dumps, lines)))
    return Path("gold.jsonl")


def evaluate(arguments):
    result = CliRunner().invoke(app, f"evaluate {arguments} --json", catch_exceptions=False)
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_facts_in_loaded_and_in_unseen_documents(finished):
    scores, threshold = relgraph.evaluate_facts(finished, write_gold(a1=WEDDING, a3=[]))
    assert scores.overall(threshold) == Counts(2, 0, 0)
    gold, unseen = write_gold(u1=WEDDING, u2=[]), write_corpus(Path("unseen.jsonl"), UNSEEN)
    scores, threshold = relgraph.evaluate_facts(finished, gold, [unseen])
    assert scores.overall(threshold) == Counts(2, 0, 0)
    with pytest.raises(relgraph.InputError, match="--corpus"):
        relgraph.evaluate_facts(finished, gold)


def test_comparing_methods_leaves_the_workspace_as_it_was(finished):
    write_gold(u1=WEDDING, u2=[])
    write_corpus(Path("unseen.jsonl"), UNSEEN)
    before = snapshot(finished.graph), list(relgraph.read_facts(finished))
    rows = evaluate("methods gold.jsonl --corpus unseen.jsonl --k 1 --k 9 --plot methods.png")
    assert (snapshot(finished.graph), list(relgraph.read_facts(finished))) == before
    assert {row["method"] for row in rows} == set(METHODS)
    assert [row["k"] for row in rows if row["method"] == "semantic"] == [1, 9]
    precision = {row["method"]: row["precision"] for row in rows}
    assert precision["all"] < precision["taught"] == 1
    assert Path("methods.png").read_bytes().startswith(b"\x89PNG")


def test_rules_and_the_entailment_graph(finished):
    Path("gold.csv").write_text(GOLD_RULES)
    relgraph.export_rules(finished, "rules.jsonl")
    assert evaluate("rules gold.csv") == evaluate("rules gold.csv --rules rules.jsonl")
    rows = evaluate("methods gold.csv --method taught --method all")
    assert [(row["right"], row["wrong"]) for row in rows] == [(1, 0), (1, 1)]

    Path("graph.tsv").write_text(
        "{a} married {b}\t{a} is married to {b}\n{a} met {b}\t{a} married {b}\n"
    )
    (counts,) = relgraph.evaluate_graph(finished, Path("graph.tsv")).values()
    assert counts.right >= 1 and counts.missed >= 1
    relgraph.load_entailments(finished, "graph.tsv")
    assert relgraph.evaluate_graph(finished, Path("graph.tsv"))["spouse"].f1 == 1


def test_a_gold_graph_leaves_alone_the_relations_that_it_does_not_fit(finished):
    before = snapshot(finished.graph)
    Path("graph.tsv").write_text("{a} painted {b}\t{a} drew {b}\n")
    with pytest.raises(relgraph.InputError, match="no edge joins"):
        relgraph.load_entailments(finished, "graph.tsv")
    assert snapshot(finished.graph) == before

    Path("graph.tsv").write_text("{a} married {b}\t{a} is married to {b}\n")
    relgraph.load_entailments(finished, "graph.tsv")
    pending = {each.name: each.pending for each in relgraph.status(finished).relations}
    assert pending == {"acquired": [], "spouse": ["select", "extract"]}
