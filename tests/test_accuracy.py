"""A whole run with default settings, on a small text whose facts are known (model-labelled)."""

from pathlib import Path

import pytest
from projects import plain_edges, write_corpus

import relgraph

pytestmark = pytest.mark.models

RELATIONS = """
[founded]
roles = { founder = "PERSON", org = "ORG" }
says = ["{founder} founded {org}"]

[spouse]
roles = { person = "PERSON", spouse = "PERSON" }
says = ["{person} is married to {spouse}"]
symmetric = true
"""
FOUNDED = {
    "In 1990 {a} started {b} in a garage.": True,
    "{b}, which was set up by {a}, makes pumps.": True,
    "{a}, the founder of {b}, spoke first.": True,
    "{a} trained as a chemist. She later established {b}.": True,
    "{b} is a printer co-founded by {a}.": True,
    "{b} founder {a} has retired.": True,
    "{a} joined {b} in 2004.": False,
    "{a} sued {b} last year.": False,
    "{a} never founded {b}.": False,
    "{a} hopes to establish {b}.": False,
}
SPOUSE = {
    "{a} wed {b} in June.": True,
    "{a} and her husband {b} run a farm.": True,
    "{a}, the wife of {b}, is a judge.": True,
    "In 2003, {a} and {b} were married in Chicago.": True,
    "{a} met {b} at school.": False,
    "{a} is the sister of {b}.": False,
    "{a} married the brother of {b}.": False,
    "Those who married that year were {a}, {b}, Nina Frost and Olga Brandt.": False,
}
WOMEN = ["Clara", "Mary", "Susan", "Laura", "Emma", "Ruth", "Helen", "Alice", "Julia", "Grace"]
MEN = ["Tom", "Paul", "John", "David", "Peter", "Mark", "Henry", "Carl"]
FIRMS = [
    "Orrin",
    "Halvard",
    "Denholm",
    "Marlow",
    "Quenby",
    "Selwyn",
    "Torvik",
    "Arden",
    "Brill",
    "Cole",
]
LEAST_F1 = 0.9


def cases():
    for (text, holds), woman, firm in zip(FOUNDED.items(), WOMEN, FIRMS, strict=True):
        a, b = f"{woman} Voss", f"{firm} Group"
        yield text.format(a=a, b=b), holds and ("FOUNDED", frozenset([a, b]))
    for (text, holds), woman, man in zip(SPOUSE.items(), WOMEN, MEN, strict=False):
        a, b = f"{woman} Hunt", f"{man} Reed"
        yield text.format(a=a, b=b), holds and ("SPOUSE", frozenset([a, b]))


def test_accuracy_has_not_dropped(project):
    texts, facts = zip(*cases(), strict=True)
    Path("relations.toml").write_text(RELATIONS)
    corpus = write_corpus(Path("corpus.jsonl"), {str(n): text for n, text in enumerate(texts)})
    relgraph.run(project, corpus, "relations.toml")
    found = {(kind, frozenset(ends)) for kind, *ends in plain_edges(project.graph)}
    gold = set(filter(None, facts))
    assert 2 * len(found & gold) / (len(found) + len(gold)) >= LEAST_F1, found ^ gold
