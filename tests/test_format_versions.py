"""Every release opens what version 1 wrote, and refuses what a later release wrote."""

import gzip
import json
import zipfile
from pathlib import Path

import pytest
from projects import plain_edges

import relgraph
from relgraph import Document, RelgraphError, Workspace
from relgraph.outputs.kinds import BACKUP_MANIFEST as MANIFEST
from relgraph.store.schema import SCHEMA_VERSION

SAMPLE = Path(__file__).parent / "samples" / "version_1"
WEDDING = ("SPOUSE", "Anna Berg", "Tom Hale")
IDIOM = ("SPOUSE", "David Chen", "Maria Lopez")
REMEDY = r"format version 99.*Upgrade relgraph"

NODES = """
UNWIND $nodes AS row
MERGE (node:Relgraph {key: row.properties.key})
SET node:$(row.labels), node += row.properties
"""
EDGES = """
UNWIND $edges AS row
MATCH (source:Relgraph {key: row.source})
MATCH (target:Relgraph {key: row.target})
CREATE (source)-[edge:$(row.type)]->(target)
SET edge += row.properties
"""


def couples(facts):
    return {
        tuple(sorted(fact.args[role].entity for role in ("person", "spouse"))) for fact in facts
    }


def verdicts(workspace):
    return {rule.verdict for rule in relgraph.judged_rules(workspace)}


def test_the_rule_file_opens():
    texts = ["Eva Lind married Carl Moss.", "Ida Brandt jumped the broom with Paul Weber."]
    corpus = [Document(text, text) for text in (*texts, "Rosa Diaz met Karl Holm.")]
    facts = relgraph.extract_files(corpus, SAMPLE / "rules.jsonl", workers=1)
    assert couples(facts) == {("Carl Moss", "Eva Lind"), ("Ida Brandt", "Paul Weber")}


def test_the_backup_opens_and_fills_an_empty_graph(project):
    relgraph.restore(project, SAMPLE / "backup.zip")
    assert couples(relgraph.read_facts(project)) == {WEDDING[1:], IDIOM[1:]}
    relgraph.extract(project)
    assert plain_edges(project.graph) == {WEDDING, IDIOM}
    assert verdicts(project) == {"accept", "reject"}


def test_the_graph_opens_and_can_be_read_and_changed(project, wordnet_graph):
    stored = json.loads(gzip.decompress((SAMPLE / "graph.json.gz").read_bytes()))
    for query in (NODES, EDGES):
        wordnet_graph.run_text(query, stored, write=True)
    relgraph.restore(project, SAMPLE / "backup.zip")

    [spouse] = relgraph.status(project).relations
    assert (spouse.facts, verdicts(project)) == (2, {"accept", "reject"})
    explanation = relgraph.explain(project, "Anna Berg")
    assert [each.example.document for each in explanation.facts[0].evidence] == ["wedding"]
    assert explanation.rules[0].standing.selected
    relgraph.forget(project, "wedding")
    assert plain_edges(project.graph) == {IDIOM}


def test_a_newer_rule_file_is_refused(tmp_path):
    header, *lines = (SAMPLE / "rules.jsonl").read_text("utf-8").splitlines()
    newer = tmp_path / "rules.jsonl"
    newer.write_text("\n".join([json.dumps(json.loads(header) | {"version": 99}), *lines]))
    with pytest.raises(RelgraphError, match=REMEDY):
        list(relgraph.extract_files([], newer))


def test_a_newer_backup_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "newer.zip", "w") as archive:
        archive.writestr(MANIFEST, json.dumps({"version": 99}))
    with Workspace(tmp_path / "home") as workspace, pytest.raises(RelgraphError, match=REMEDY):
        relgraph.restore(workspace, tmp_path / "newer.zip")
    assert not workspace.home.exists()


def test_a_newer_workspace_is_refused(tmp_path):
    with Workspace(tmp_path) as workspace:
        workspace.library.sql.execute("PRAGMA user_version = 99")
    with Workspace(tmp_path) as workspace, pytest.raises(RelgraphError, match=REMEDY):
        relgraph.status(workspace)


def test_a_newer_graph_is_refused(graph, neo4j_env):
    graph.write("write_schema_version", version=99)
    try:
        with Workspace() as workspace, pytest.raises(RelgraphError, match=REMEDY):
            relgraph.status(workspace)
    finally:
        graph.write("write_schema_version", version=SCHEMA_VERSION)
