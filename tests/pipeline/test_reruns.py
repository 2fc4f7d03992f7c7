"""Nothing is lost or doubled, whatever the order of loading, changing and forgetting."""

import json
import os
import shutil
from pathlib import Path

import pytest
from projects import (
    RELATIONS,
    A,
    B,
    facts_snapshot,
    plain_edges,
    relgraph_process,
    rows,
    snapshot,
    write_corpus,
)

import relgraph
from relgraph import Document, RelgraphError, Workspace
from relgraph.learning import learn as learning

BOTH = ["a.jsonl", "b.jsonl"]
MARRIED = ("SPOUSE", "Anna Berg", "Tom Hale")


@pytest.fixture
def learned(monkeypatch):
    """The names of the relations that are learned from here on."""
    names, learn = [], learning.learn

    def listening(relations, *arguments, **options):
        names.extend(relation.name for relation in relations)
        return learn(relations, *arguments, **options)

    monkeypatch.setattr(learning, "learn", listening)
    return names


def test_a_run_gives_one_fact_for_all_its_evidence_and_plain_edges_only_if_asserted(finished):
    graph = finished.graph
    assert plain_edges(graph) == {
        MARRIED,
        ("ACQUIRED", "Norland Corporation", "Vexa Inc"),
        ("ACQUIRED", "Norland Corporation", "Quillon Ltd"),
    }
    evidence = rows(
        graph,
        "MATCH (:Entity {name: 'Tom Hale'})<-[:ARG]-(f:Fact)-[e:STATED_IN]->(s:Sentence)"
        "<-[:HAS_SENTENCE]-(d:Document) WHERE (f)-[:FOUND_BY]->(:Rule {text: e.rule}) "
        "RETURN d.id, s.text, e.date_iso",
    )
    assert evidence == {("a1", A["a1"], "1995"), ("b1", B["b1"], None)}
    denied = "MATCH (f:Fact)-[:STATED_IN {factuality: 'negated'}]->() RETURN f.asserted"
    assert rows(graph, denied) == {(False,)}
    assert not rows(graph, "MATCH (s:Sentence) WHERE NOT (s)<-[:STATED_IN]-() RETURN s.text")


def test_an_unchanged_run_does_no_work_and_still_writes_all_facts(finished, learned):
    before = snapshot(finished.graph)
    relgraph.run(finished, BOTH, "relations.toml", out="facts.jsonl")
    assert snapshot(finished.graph) == before
    assert not learned and finished.progress.tasks == [("Reading documents", None)]
    written = map(json.loads, Path("facts.jsonl").read_text().splitlines())
    assert [fact["document"] for fact in written] == ["a1", "a2", "a3", "b1", "b2"]


def test_another_workspace_that_loads_in_another_order_makes_the_same_graph(finished, empty_graph):
    before = snapshot(finished.graph)
    empty_graph()
    with Workspace("other", workers=1) as other:
        relgraph.run(other, "b.jsonl", "relations.toml", teacher="none")
        relgraph.run(other, "a.jsonl")
        assert snapshot(other.graph) == before


def test_with_the_same_rules_the_order_of_loading_does_not_matter(finished, learned):
    both = facts_snapshot(finished.graph)
    for order in (BOTH, BOTH[::-1]):
        relgraph.forget(finished, *A, *B)
        assert not facts_snapshot(finished.graph)
        for corpus in order:
            relgraph.load_corpus(finished, corpus)
            relgraph.extract(finished)
        assert facts_snapshot(finished.graph) == both
    assert not learned


def test_a_little_new_text_is_extracted_with_the_old_rules_and_more_is_learned(project, learned):
    filler = Document("filler", "It rained all day. " * 100)
    relgraph.run(project, [filler, "a.jsonl"], "relations.toml", teacher="none")
    learned.clear()
    project.progress.clear()
    relgraph.run(project, [Document("new", "Eva Lind married Carl Moss.")])
    assert ("SPOUSE", "Carl Moss", "Eva Lind") in plain_edges(project.graph)
    assert not learned and "Keeping the rules" in project.progress.notes
    assert {("Parsing", 1), ("Extracting", 1)} <= set(project.progress.tasks)
    relgraph.run(project, "b.jsonl")
    assert learned == ["acquired", "spouse"]


def test_changing_a_relation_or_its_seeds_learns_only_that_relation(finished, learned):
    Path("relations.toml").write_text(RELATIONS.replace("target", "company"))
    relgraph.run(finished, BOTH, "relations.toml")
    roles = "MATCH (:Fact {relation: 'acquired'})-[a:ARG]->() RETURN a.role"
    assert rows(finished.graph, roles) == {("buyer",), ("company",)}
    Path("seeds.csv").write_text(
        "relation,arg1,arg2\nspouse,Anna Berg,Tom Hale\nspouse,Al Xu,Bo Yi"
    )
    relgraph.run(finished, seeds="seeds.csv")
    assert learned == ["acquired", "spouse"]
    assert "1 of 2 seeds match no sentence, such as Al Xu + Bo Yi" in finished.progress.notes
    assert "Parsing" not in dict(finished.progress.tasks)


def test_a_relation_that_its_file_no_longer_has_goes_with_its_rules_and_facts(finished):
    Path("relations.toml").write_text(RELATIONS.partition("[acquired]")[0])
    relgraph.load_relations(finished, "relations.toml")
    assert plain_edges(finished.graph) == {MARRIED}
    assert not [item for item in snapshot(finished.graph) if "acquired" in item]


def test_a_changed_document_replaces_its_evidence(finished):
    write_corpus(Path("a.jsonl"), A | {"a2": "Norland Corp acquired Brightwell Inc."})
    assert relgraph.load_corpus(finished, "a.jsonl").replaced == 1
    assert not [item for item in facts_snapshot(finished.graph) if "Vexa" in item]
    relgraph.extract(finished)
    assert ("ACQUIRED", "Norland Corporation", "Brightwell Inc") in plain_edges(finished.graph)


def test_other_text_from_another_source_needs_replace_and_nothing_is_half_loaded(project):
    relgraph.load_corpus(project, "a.jsonl")
    other = write_corpus(Path("other.jsonl"), {"c1": "New.", "a1": "Other text."})
    with pytest.raises(RelgraphError, match=r"other\.jsonl.*'a1'.*a\.jsonl.*--replace"):
        relgraph.load_corpus(project, other)
    assert relgraph.status(project).documents == len(A)
    assert vars(relgraph.load_corpus(project, other, replace=True)) == {
        "added": 1,
        "replaced": 1,
        "unchanged": 0,
    }


def test_forget_removes_the_text_and_what_only_it_supported(finished):
    def files_with_the_text():
        files = (path for path in finished.home.rglob("*") if path.is_file())
        return [path for path in files if b"long and xylophonic quarrel" in path.read_bytes()]

    assert files_with_the_text()
    with pytest.raises(RelgraphError, match="'b9'"):
        relgraph.forget(finished, "b2", "b9")
    relgraph.forget(finished, "b1", "b2")
    assert plain_edges(finished.graph) == {MARRIED, ("ACQUIRED", "Norland Corp", "Vexa Inc")}
    assert not [item for item in snapshot(finished.graph) if "Quillon" in item]
    assert not files_with_the_text()
    assert {fact.document for fact in relgraph.read_facts(finished)} == set(A)


def test_a_wiped_graph_is_filled_again_with_its_verdicts_and_no_learning(
    finished, empty_graph, learned
):
    relgraph.add_rule(finished, "{person} jumped the broom with {spouse}")
    relgraph.run(finished)
    before = snapshot(finished.graph)
    empty_graph()
    relgraph.run(finished)
    assert snapshot(finished.graph) == before and not learned
    finished.graph.run_text("MATCH (f:Fact) DETACH DELETE f", write=True)
    relgraph.run(finished)
    assert snapshot(finished.graph) == before


def test_other_peoples_nodes_and_edges_are_left_alone(finished):
    graph = finished.graph
    graph.run_text(
        "MATCH (anna:Entity {name: 'Anna Berg'}), (tom:Entity {name: 'Tom Hale'}) "
        "CREATE (anna)-[:SPOUSE {theirs: 1}]->(tom), (:Document {id: 'a1', theirs: 2}), "
        "(:Entity {name: 'Anna Berg', theirs: 3}), (:Fact {relation: 'spouse', theirs: 4}), "
        "(:Rule {theirs: 5}), (:Relation {name: 'owns', theirs: 6}), (:Sentence {theirs: 7})",
        write=True,
    )
    relgraph.run(finished, relearn=True)
    relgraph.forget(finished, *A, *B)
    theirs = rows(graph, "MATCH (n:!Relgraph) RETURN n.theirs")
    theirs |= rows(graph, "MATCH (:Entity)-[e:SPOUSE]->() RETURN e.theirs")
    assert theirs == {(number,) for number in range(1, 8)}


def test_a_server_is_refused_to_a_second_workspace_while_the_first_exists(project):
    relgraph.load_relations(project, "relations.toml")
    with Workspace("other") as other, pytest.raises(RelgraphError, match=str(project.home)):
        relgraph.load_relations(other, "relations.toml")
    project.close()
    shutil.rmtree(project.home)
    with Workspace("other") as other:
        assert relgraph.load_relations(other, "relations.toml")


def test_a_second_writer_is_refused_by_name_and_a_reader_is_not(project):
    with project.writing():
        refused = relgraph_process("load", "relations", "relations.toml")
        assert relgraph_process("status").returncode == 0
    [line] = refused.stderr.splitlines()
    assert refused.returncode == 1 and f"in use by process {os.getpid()}" in line
