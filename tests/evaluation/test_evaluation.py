"""Scoring that needs no workspace."""

import json
import random
import runpy

import pytest
from typer.testing import CliRunner

from relgraph.cli.main import app
from relgraph.errors import RelgraphError
from relgraph.evaluation.counts import Counts
from relgraph.evaluation.facts import FactScores, best_threshold, recall_at_precision
from relgraph.evaluation.files import evaluate_fact_file
from relgraph.evaluation.rules import score_graph, score_rules
from relgraph.loaders.facts import ArgumentSpan, FactLine
from relgraph.loaders.gold_graphs import GoldGraph
from relgraph.loaders.relations import read_relations
from relgraph.records import GoldFact, Labels, Relation, Rule, Verdict

OWNS = Relation("owns", {"a": "ORG", "b": "ORG"})
RELATIONS = """
[owns]
roles = { a = "ORG", b = "ORG" }
[spouse]
roles = { a = "PERSON", b = "PERSON" }
symmetric = true
[sold]
roles = { a = "ORG", b = "ORG", c = "ORG" }
"""
ROLES = {"owns": "ab", "spouse": "ab", "sold": "abc"}


def name(number):
    return (10 * number, 10 * number + 5)


def claim(a, b, confidence=1.0, **more):
    return FactLine(
        "owns", "d", {"a": ArgumentSpan(name(a)), "b": ArgumentSpan(name(b))}, confidence, **more
    )


def truth(a, b, optional=False):
    return GoldFact("owns", {"a": (name(a),), "b": (name(b),)}, optional)


def scored(claims, truths, only=None):
    return FactScores(claims, [Labels("d", "entity", ("owns",), tuple(truths), only)], [OWNS])


def test_what_counts_as_right_wrong_and_missed():
    truths = [truth(0, 1), truth(2, 3), truth(4, 5, optional=True)]
    claims = [claim(0, 1), claim(0, 1), claim(1, 0), claim(4, 5), claim(2, 3, factuality="negated")]
    assert scored(claims, truths).overall() == Counts(right=1, wrong=1, missed=1)
    assert scored(claims, truths, only=(name(2), name(3))).overall() == Counts(1, 0, 1)


def test_the_curve_and_the_calibration():
    claims = [claim(0, 1, 0.95), claim(1, 0, 0.62), claim(2, 3, 0.6), claim(3, 2, 0.29)]
    scores = scored(claims, [truth(0, 1), truth(2, 3)])
    curve = scores.curve()
    assert curve == {threshold: scores.overall(threshold) for threshold in curve}
    assert (best_threshold(curve), recall_at_precision(curve)) == (0.3, 0.5)
    bins = [(each.low, each.claims, each.precision) for each in scores.calibration()]
    assert bins == [(0.2, 1, 0.0), (0.6, 2, 0.5), (0.9, 1, 1.0)]


def write_random_case(folder, seed):
    chance = random.Random(seed)

    def spans(least, most):
        starts = [chance.randrange(12) for _ in range(chance.randint(least, most))]
        return [[start, start + chance.choice([1, 2, 4, 130])] for start in starts]

    def gold_fact(relation):
        args = {role: spans(1, 2) for role in ROLES[relation]}
        return {"relation": relation, "args": args, "optional": chance.random() < 0.2}

    def argument():
        [[start, end]] = spans(1, 1)
        entity = None if chance.random() < 0.1 else "A name"
        return {"entity": entity, "start": start, "end": end, "mentions": spans(0, 3)}

    gold = [
        {
            "id": f"d{chance.randrange(30)}",
            "level": chance.choice(["mention", "entity"]),
            "judged": chance.sample(list(ROLES), 2),
            "facts": [gold_fact(each) for each in chance.choices(list(ROLES), k=5)],
        }
        | ({"only": spans(2, 2)} if chance.random() < 0.3 else {})
        for _ in range(30)
    ]
    facts = [
        {
            "relation": relation,
            "document": f"d{chance.randrange(30)}",
            "confidence": round(chance.random(), 2),
            "factuality": chance.choice(["asserted"] * 5 + ["negated"]),
            "args": {role: argument() for role in ROLES[relation]},
        }
        for relation in chance.choices(list(ROLES), k=250)
    ]
    (folder / "relations.toml").write_text(RELATIONS)
    (folder / "gold.jsonl").write_text("\n".join(map(json.dumps, gold)))
    (folder / "facts.jsonl").write_text("\n".join(map(json.dumps, facts)))
    return facts


@pytest.mark.parametrize("seed", range(10))
def test_the_scores_are_the_referees(shared_data, tmp_path, seed):
    referee = runpy.run_path(shared_data.parent / "tools" / "score_facts.py")["score"]
    facts = write_random_case(tmp_path, seed)
    relations, gold = tmp_path / "relations.toml", tmp_path / "gold.jsonl"
    scores = evaluate_fact_file(tmp_path / "facts.jsonl", gold, read_relations(relations))
    curve = scores.curve()
    for threshold in (0.0, 0.29, 0.7):
        theirs = referee(relations, gold, [f for f in facts if f["confidence"] >= threshold])
        ours = scores.by_relation(threshold) | {"all": curve[threshold]}
        assert ours == {key: Counts(n["tp"], n["fp"], n["fn"]) for key, n in theirs.items()}


def test_rules_are_named_by_text_or_id():
    wed, met, saw, got = (
        Rule("spouse", w, f"{{a}} {w} {{b}}", ()) for w in ["wed", "met", "saw", "got"]
    )
    gold = [
        Verdict("spouse", "{a}  Wed {b}", True),
        Verdict("spouse", got.id, True),
        Verdict("spouse", "{a} married {b}", True),
        Verdict("spouse", "{a} met {b}", False),
        Verdict("spouse", "{a} left {b}", False),
    ]
    scores = score_rules([wed, met, saw, got], gold)
    assert (scores.by_relation, scores.unjudged) == ({"spouse": Counts(2, 1, 1)}, 1)


def test_graphs_are_compared_by_their_closures():
    gold = GoldGraph(("a", "b", "c"), frozenset({("a", "b"), ("b", "c")}))
    edges = [("a", "x"), ("x", "c")]
    assert score_graph(edges, gold) == Counts(1, 2, 2)
    assert score_graph(edges, gold, judged_only=True) == Counts(1, 0, 2)


def test_the_commands_need_no_workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_random_case(tmp_path, seed=0)
    command = "evaluate facts gold.jsonl --facts facts.jsonl --relations relations.toml --sweep"
    table = CliRunner().invoke(app, f"{command} --plot curve.svg").stdout
    rows = list(map(json.loads, CliRunner().invoke(app, f"{command} --json").stdout.splitlines()))
    (overall,) = (row for row in rows if row.get("relation") == "all")
    assert f"{overall['f1']:.3f}" in table
    assert sum(row["table"] == "sweep" for row in rows) == 21
    assert "Precision" in (tmp_path / "curve.svg").read_text()
    assert isinstance(CliRunner().invoke(app, f"{command} --plot a.doc").exception, RelgraphError)

    (tmp_path / "gold.tsv").write_text("a\tb\nb\tc\n")
    (tmp_path / "found.tsv").write_text("a\tc\n")
    result = CliRunner().invoke(app, "evaluate graph gold.tsv --graph found.tsv --json")
    assert json.loads(result.stdout)["f1"] == 0.5
    assert not (tmp_path / ".relgraph").exists()
