"""What people put on the graph, and their verdicts, outlast every edit and its undoing."""

import random
from pathlib import Path

import pytest
from projects import RELATIONS, A, B, plain_edges, rows, snapshot, write_corpus

import relgraph
from relgraph import Verdict
from relgraph.records import Relation, Seed
from relgraph.rules.roles import renamed_roles
from relgraph.store.library import inputs

BOTH = ["a.jsonl", "b.jsonl"]
MET = "{person} met {spouse}"
FINCH = ("SPOUSE", "Laura Finch", "Peter Stone")
ONLY_SPOUSE = RELATIONS.partition("[acquired]")[0]
TURNED = RELATIONS.replace('buyer = "ORG", target = "ORG"', 'target = "ORG", buyer = "ORG"')
SWAPPED = RELATIONS.replace(
    'person = "PERSON", spouse = "PERSON"', 'spouse = "PERSON", person = "PERSON"'
)
EDITS = {
    "a typo": RELATIONS.replace("[spouse]", "[spuose]").replace("[acquired]", "[aquired]"),
    "another relation": ONLY_SPOUSE.replace("[spouse]", "[wed]").replace("married", "wed"),
    "turned roles": TURNED,
    "swapped roles": SWAPPED,
    "renamed roles": RELATIONS.replace("person", "partner").replace("target", "firm"),
    "no symmetry": RELATIONS.replace("true", "false"),
    "other types": RELATIONS.replace('"PERSON"', '"PLACE"').replace('"ORG"', '"PLACE"'),
}


def run_with(workspace, relations):
    Path("relations.toml").write_text(relations)
    relgraph.run(workspace, BOTH, "relations.toml")


def cypher(workspace, query, **parameters):
    return workspace.graph.run_text(query, parameters, write=True).rows


def annotate(workspace):
    """Give a note to every node and every edge of a fact, and add a label and edges of our own."""
    for query in [
        "MATCH (n:Fact|Entity|Sentence|Document|Relation) SET n.note = n.key",
        "MATCH (r:Rule)<-[:FOUND_BY]-() SET r.note = r.text",
        "MATCH (f:Fact) SET f:Checked, f.on = date('2020-03-02') CREATE (:Mine)-[:ABOUT]->(f)",
        "MATCH (f:Fact)-[e:STATED_IN]->(s) SET e.note = f.id + s.text",
        "MATCH (:Entity)-[e]->(:Entity) SET e.note = e.fact",
    ]:
        cypher(workspace, query)


def everything(workspace):
    ours = rows(workspace.graph, "MATCH (:Mine)-[:ABOUT]->(f:Fact:Checked) RETURN f.id")
    return snapshot(workspace.graph), ours, rows(workspace.graph, "MATCH (n:SetAside) RETURN n.key")


def judged(workspace):
    return {(rule.relation, rule.rule, rule.verdict) for rule in relgraph.judged_rules(workspace)}


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_of_the_relations_that_is_undone_gives_everything_back(finished, edit):
    relgraph.add_rule(finished, "{buyer} gobbled up {target}")
    cypher(finished, "MATCH (r:Rule {text: $text}) SET r.verdict = 'accept'", text=MET)
    relgraph.run(finished)
    annotate(finished)
    before = everything(finished)
    run_with(finished, EDITS[edit])
    run_with(finished, RELATIONS)
    assert everything(finished) == before


@pytest.mark.parametrize("edit", ["a typo", "turned roles", "swapped roles", "renamed roles"])
def test_notes_and_verdicts_follow_a_new_name_or_order(finished, edit):
    annotate(finished)
    notes = (
        "MATCH (f:Fact)-[e:STATED_IN]->(s), (f)-[:ARG]->(n) RETURN f.note, e.note, n.note, s.text"
    )
    before = rows(finished.graph, notes)
    cypher(finished, "MATCH (r:Rule {text: $text}) SET r.verdict = 'accept'", text=MET)
    run_with(finished, EDITS[edit])
    assert before < rows(finished.graph, notes)
    assert FINCH[1:] in {tuple(sorted(names)) for _, *names in plain_edges(finished.graph)}
    assert not rows(finished.graph, "MATCH (n:SetAside) RETURN n.key")


def test_a_relation_that_returns_in_another_order_keeps_its_verdicts_the_right_way(finished):
    relgraph.add_rule(finished, "{buyer} gobbled up {target}")
    Path("nell.txt").write_text("arg1 swallowed arg2\n")
    relgraph.load_rules(finished, "nell.txt", "nell", {"any": "acquired"})
    relgraph.judge(finished, [Verdict("acquired", "{buyer} swallowed {target}", True)])
    Path("seeds.csv").write_text("relation,arg1,arg2\nacquired,Norland Corp,Vexa Inc\n")
    relgraph.load_seeds(finished, "seeds.csv")
    before = judged(finished)
    run_with(finished, ONLY_SPOUSE)
    run_with(finished, TURNED)
    assert judged(finished) == before
    assert inputs.seeds(finished.library) == [Seed("acquired", ("Vexa Inc", "Norland Corp"))]
    for verb in ("gobbled up", "swallowed"):
        [fact] = relgraph.explain(finished, f"Acme Corp {verb} Beta Inc.").extracted
        assert (fact.args["buyer"].entity, fact.args["target"].entity) == ("Acme Corp", "Beta Inc")


def test_verdicts_that_do_not_fit_wait_and_say_so(finished):
    relgraph.add_rule(finished, "{buyer} gobbled up {target}")
    before = judged(finished)
    roles = 'roles = { buyer = "ORG", target = "ORG", date = "DATE" }\n'
    run_with(
        finished, f'{ONLY_SPOUSE}[acquired]\n{roles}says = "{{buyer}} got {{target}} in {{date}}"'
    )
    assert not judged(finished) and "do not fit its roles" in finished.progress.notes
    run_with(finished, RELATIONS)
    assert judged(finished) == before


@pytest.mark.parametrize(
    ("roles", "says", "expected"),
    [
        (["x", "y"], "{x} got {y}", {"a": "x", "b": "y"}),
        (["y", "x"], "{x} bought {y}", {"a": "x", "b": "y"}),
        (["y", "a"], "{a} got {y}", {"b": "y"}),
        (["y", "x"], "{x} got {y}", {}),
    ],
)
def test_a_role_counts_as_renamed_only_where_nothing_speaks_against_it(roles, says, expected):
    old = Relation("r", {"a": "ORG", "b": "ORG"}, ("{a} bought {b}",))
    assert renamed_roles(old, Relation("r", dict.fromkeys(roles, "ORG"), (says,))) == expected


def test_notes_stay_on_the_facts_and_sentences_that_an_edit_only_shifts(finished):
    annotate(finished)
    notes = (
        "MATCH (d:Document)-->(s)<-[e:STATED_IN]-(f:Fact)-[:ARG]->(n)-[p {fact: f.id}]-() "
        "RETURN d.note, s.note, e.note, f.note, n.note, p.note"
    )
    before = rows(finished.graph, notes)
    write_corpus(Path("edited.jsonl"), {id: f"It rained. {text}" for id, text in A.items()})
    relgraph.load_corpus(finished, "edited.jsonl", replace=True)
    assert "SetAside" in finished.progress.notes
    relgraph.run(finished)
    assert rows(finished.graph, notes) == before
    assert not rows(finished.graph, "MATCH (n:SetAside) RETURN n.key")


def test_any_edits_of_the_text_that_are_undone_give_everything_back(finished):
    annotate(finished)
    before, chance = everything(finished), random.Random(0)
    texts = [*A.values(), *B.values(), "It rained."]
    for _ in range(4):
        edited = {id: " ".join(chance.sample(texts, chance.randint(1, 3))) for id in A}
        relgraph.load_corpus(finished, write_corpus(Path("a.jsonl"), edited))
        relgraph.extract(finished)
    write_corpus(Path("a.jsonl"), A)
    relgraph.run(finished, "a.jsonl")
    assert everything(finished) == before


def test_an_alias_or_a_verdict_that_is_undone_gives_the_notes_back(finished):
    annotate(finished)
    before = everything(finished)
    for aliases in ("Vexa Inc,Quillon Ltd\n", ""):
        Path("aliases.csv").write_text(f"name,entity\n{aliases}")
        relgraph.load_aliases(finished, "aliases.csv")
    relgraph.judge(finished, [Verdict("acquired", "{buyer} acquired {target}", False)])
    assert not rows(finished.graph, "MATCH (f:Fact {relation: 'acquired'}) RETURN f.id")
    relgraph.withdraw_verdict(finished, "{buyer} acquired {target}")
    relgraph.run(finished)
    assert everything(finished) == before


def test_a_verdict_in_cypher_may_be_spelled_loosely_and_taken_back(finished):
    for verdict, counts in [("Accepted", True), (None, False), ("maybe", False)]:
        cypher(finished, "MATCH (r:Rule {text: $text}) SET r.verdict = $v", text=MET, v=verdict)
        relgraph.run(finished)
        assert (FINCH in plain_edges(finished.graph)) == counts
    assert "'maybe'" in finished.progress.notes


def test_commands_that_only_read_write_nothing(finished):
    cypher(finished, "MATCH (r:Rule {text: $text}) SET r.verdict = 'accept'", text=MET)
    before = snapshot(finished.graph), finished.library.sql.total_changes
    assert judged(finished) == {("spouse", MET, "accept")}
    relgraph.status(finished)
    relgraph.explain(finished, MET)
    relgraph.review_queue(finished)
    relgraph.export_facts(finished, "facts.csv")
    relgraph.write_report(finished)
    assert (snapshot(finished.graph), finished.library.sql.total_changes) == before


def test_exports_follow_a_verdict_whose_command_was_cut_short(finished):
    for export, name in [(relgraph.export_facts, "out.csv"), (relgraph.export_graph, "out.xml")]:
        verdict = Verdict("acquired", "{buyer} acquired {target}", False)
        relgraph.judge(finished, [verdict], apply=False)
        export(finished, name)
        assert "Vexa" not in Path(name).read_text() and "Tom Hale" in Path(name).read_text()
        relgraph.withdraw_verdict(finished, verdict.rule)
