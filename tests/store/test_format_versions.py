"""Every release opens what earlier ones wrote, and refuses what a later release wrote."""

import gzip
import json
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from projects import plain_edges

import relgraph
from relgraph import Document, RelgraphError, Workspace
from relgraph.cypher import with_names
from relgraph.outputs.kinds import BACKUP_MANIFEST as MANIFEST
from relgraph.store.graph.schema import SCHEMA_VERSION

SAMPLES = Path(__file__).parents[1] / "samples"
WEDDING = ("SPOUSE", "Anna Berg", "Tom Hale")
IDIOM = ("SPOUSE", "David Chen", "Maria Lopez")
REMEDY = r"format version 99.*Upgrade relgraph"

NODE = "MERGE (node:Relgraph {key: $properties.key}) SET node:$LABELS, node += $properties"
EDGE = """
MATCH (source:Relgraph {key: $source})
MATCH (target:Relgraph {key: $target})
CREATE (source)-[edge:$TYPE]->(target)
SET edge += $properties
"""


def couples(facts):
    return {
        tuple(sorted(fact.args[role].entity for role in ("person", "spouse"))) for fact in facts
    }


def verdicts(workspace):
    return {rule.verdict for rule in relgraph.judged_rules(workspace)}


@pytest.fixture(params=sorted(path.name for path in SAMPLES.glob("version_*")))
def sample(request):
    return SAMPLES / request.param


@pytest.mark.models
def test_the_rule_file_opens(sample):
    texts = ["Eva Lind married Carl Moss.", "Ida Brandt jumped the broom with Paul Weber."]
    corpus = [Document(text, text) for text in (*texts, "Rosa Diaz met Karl Holm.")]
    facts = relgraph.extract_files(corpus, sample / "rules.jsonl", workers=1)
    assert couples(facts) == {("Carl Moss", "Eva Lind"), ("Ida Brandt", "Paul Weber")}


def test_the_backup_opens_and_fills_an_empty_graph(project, sample):
    relgraph.restore(project, sample / "backup.zip")
    assert couples(relgraph.read_facts(project)) == {WEDDING[1:], IDIOM[1:]}
    relgraph.extract(project)
    assert plain_edges(project.graph) == {WEDDING, IDIOM}
    assert verdicts(project) == {"accept", "reject"}


def test_the_graph_opens_and_can_be_read_and_changed(project, wordnet_graph, sample):
    stored = json.loads(gzip.decompress((sample / "graph.json.gz").read_bytes()))
    for node in stored["nodes"]:
        wordnet_graph.run_text(with_names(NODE, {"LABELS": node["labels"]}), node, write=True)
    for edge in stored["edges"]:
        wordnet_graph.run_text(with_names(EDGE, {"TYPE": edge["type"]}), edge, write=True)
    relgraph.restore(project, sample / "backup.zip")

    [spouse] = relgraph.status(project).relations
    assert (spouse.facts, verdicts(project)) == (2, {"accept", "reject"})
    explanation = relgraph.explain(project, "Anna Berg")
    assert [each.example.document for each in explanation.facts[0].evidence] == ["wedding"]
    assert explanation.rules[0].standing.selected
    relgraph.forget(project, "wedding")
    assert plain_edges(project.graph) == {IDIOM}


def test_verdicts_that_version_1_kept_for_a_dropped_relation_return_the_right_way(project):
    project.home.mkdir()
    with zipfile.ZipFile(SAMPLES / "version_1" / "backup.zip") as archive:
        archive.extract("library.sqlite", project.home)
    with closing(sqlite3.connect(project.library_path)) as library, library:
        library.execute("DELETE FROM records WHERE kind IN ('relation', 'learning', 'extraction')")
        library.execute("DELETE FROM facts")
    roles = 'roles = { spouse = "PERSON", person = "PERSON" }'
    Path("turned.toml").write_text(f'[spouse]\n{roles}\nsays = "{{person}} married {{spouse}}"')
    relgraph.run(project, relations="turned.toml")
    [fact] = (fact for fact in relgraph.read_facts(project) if fact.document == "idiom")
    assert fact.args["person"].entity == "Maria Lopez"


def test_a_newer_rule_file_is_refused(tmp_path, sample):
    header, *lines = (sample / "rules.jsonl").read_text("utf-8").splitlines()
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
    graph.write("schema/write_version", version=99)
    try:
        with Workspace() as workspace, pytest.raises(RelgraphError, match=REMEDY):
            relgraph.status(workspace)
    finally:
        graph.write("schema/write_version", version=SCHEMA_VERSION)
