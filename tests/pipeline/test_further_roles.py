"""Values, phrases and ended facts, in the graph and in exports."""

import csv
import json
from pathlib import Path

import pytest
from projects import rows, write_corpus

import relgraph
from relgraph.analyst.catalogue import analyst_queries
from relgraph.cli.render import summary_lines
from relgraph.resources.hyponyms import hyponyms_in_files
from relgraph.store.graph.wordnet import read_hyponyms

pytestmark = pytest.mark.models

RELATIONS = """
[post]
roles = { person = "PERSON", org = "ORG" }
optional = { title = "TITLE" }
says = ["{person} is the {title} of {org}"]

[bought]
roles = { buyer = "ORG", target = "ORG" }
optional = { price = "MONEY" }
says = ["{buyer} bought {target} for {price}"]

[paid]
roles = { payer = "ORG", amount = "MONEY" }
says = ["{payer} paid {amount}"]

[made]
roles = { maker = "ORG", product = "THING" }
says = ["{maker} makes {product}"]
"""
TEXTS = [
    "Ada Cole is the treasurer of Orrin Corp.",
    "Ada Cole is the former treasurer of Orrin Corp.",
    "Tom Reed is the former treasurer of Halvard Ltd. Tom Reed is the chairman of Halvard Ltd.",
    "Orrin Corp bought Selwyn Group for $2.4 bln.",
    "Orrin Corp bought Quenby Inc for $600 million.",
    "Arden Corp paid $5 million. Brill Corp paid 5 mln dlrs.",
    "Arden Corp makes steel valves.",
    "Marlow Corp makes a steel valve.",
    "Eva Lind, a treasurer, is the chairman of Pike Inc.",
]


def named(graph, name, **given):
    query = analyst_queries()[name]
    return graph.run_text(query.text, query.bind(given)).rows


def title_weights(workspace):
    return {
        key
        for each in relgraph.active_rules(workspace).selections
        for key in each.weights
        if key.startswith("type_")
    }


def test_values_phrases_and_endings_reach_the_graph_and_the_exports(project):
    graph = project.graph
    Path("relations.toml").write_text(RELATIONS)
    corpus = write_corpus(Path("c.jsonl"), {str(n): text for n, text in enumerate(TEXTS)})
    summary = relgraph.run(project, corpus, "relations.toml", teacher="none", out="facts.jsonl")
    assert "  price: $2.4 bln; $600 million" in summary_lines(summary)

    spent = "MATCH ()-[e:BOUGHT]->() RETURN sum(e.price_value), min(e.price_currency)"
    assert rows(graph, spent) == {(3_000_000_000, "USD")}
    paid = "MATCH (p)-[:PAID]->(sum {value: 5000000, currency: 'USD'}) RETURN p.name"
    assert rows(graph, paid) == {("Arden Corp",), ("Brill Corp",)}
    assert not named(graph, "paths", **{"from": "Arden Corp", "to": "Brill Corp"})
    assert named(graph, "paths", **{"from": "Arden Corp", "to": "Marlow Corp"})
    assert rows(graph, "MATCH ()-[:MADE]->(p) RETURN p.name, count(*)") == {("steel valve", 2)}
    assert rows(graph, "MATCH (p)-[e:POST]->() RETURN p.name, e.title, e.ended") == {
        ("Ada Cole", "treasurer", True),
        ("Tom Reed", "chairman", False),
        ("Eva Lind", "chairman", False),
    }
    [_, now] = named(graph, "current_facts", relation="post")
    assert (now["first"], now["further"]) == ("Tom Reed", ["title: chairman"])

    lines = list(map(json.loads, Path("facts.jsonl").read_text().splitlines()))
    assert [line["ended"] for line in lines[:2]] == [False, True]
    assert lines[4]["args"]["price"]["value"] == {"amount": 2_400_000_000, "currency": "USD"}
    for _ in range(2):  # the second export knows the first as its own
        relgraph.export_facts(project, "facts.csv")
    with open("facts.csv", newline="") as table:
        [row] = (row for row in csv.DictReader(table) if row["target"] == "Quenby Inc")
    assert (row["buyer"], row["price_value"], row["ended"]) == ("Orrin Corp", "600000000", "false")

    before = title_weights(project)
    relgraph.forget(project, str(len(TEXTS) - 1))
    lost = before - title_weights(project)
    assert "type_link(TITLE, <is, lind)" in lost and len(lost) < 20 < len(before) / 100

    # A property of the user's stands, though a role comes to have its name.
    graph.run_text(
        "MATCH ()-[e:BOUGHT]->({name: 'Quenby Inc'}) SET e.date = 'mine'", {}, write=True
    )
    dated = RELATIONS.replace('price = "MONEY"', 'price = "MONEY", date = "DATE"')
    Path("relations.toml").write_text(dated)
    later = write_corpus(Path("d.jsonl"), {"d": "Orrin Corp bought Quenby Inc in 2004."})
    relgraph.run(project, later, "relations.toml")
    kept = "MATCH ()-[e:BOUGHT]->({name: 'Quenby Inc'}) RETURN e.date, e.price"
    assert rows(graph, kept) == {("mine", "$600 million")}


def test_the_graph_and_the_files_give_the_same_hyponyms(wordnet_graph):
    roots = ["crime.n.01", "symptom.n.01"]
    found = read_hyponyms(wordnet_graph, roots)
    assert found == hyponyms_in_files(roots) and found["armed_robbery"] == 1
