"""Store a three-sentence project in today's formats, for test_format_versions.py.

    NEO4J_URI=... NEO4J_PASSWORD=... python tests/samples/make_sample.py tests/samples/version_2

Run it once for each new format version, on a server with nothing on it but WordNet. A sample that
has been released is never made again: its worth is that an older relgraph wrote it.
"""

import argparse
import gzip
import json
import os
import tempfile
from dataclasses import replace
from pathlib import Path

import relgraph
from relgraph.resources.wordnet_edges import WORDNET_EDGE_TYPES
from relgraph.store.library import inputs

RELATIONS = """
[spouse]
roles = { person = "PERSON", spouse = "PERSON" }
optional = { date = "DATE" }
says = ["{person} married {spouse}"]
symmetric = true
"""
TEXTS = {
    "wedding": "Anna Berg married Tom Hale in 1995.",
    "idiom": "Maria Lopez jumped the broom with David Chen.",
    "meeting": "Laura Finch met Peter Stone.",
}
# WordNet is left out for its size, and the Workspace node because it names this machine.
NODES = """
MATCH (node:Relgraph&!Synset&!Lemma&!Workspace) WHERE node.key <> 'meta:wordnet'
RETURN labels(node) AS labels, properties(node) AS properties ORDER BY properties.key
"""
EDGES = """
MATCH (a)-[edge]->(b) WHERE NOT type(edge) IN $wordnet
RETURN a.key AS source, type(edge) AS type, b.key AS target, properties(edge) AS properties
ORDER BY source, type, target
"""


def fill(workspace):
    relations = workspace.home / "relations.toml"
    relations.write_text(RELATIONS)
    corpus = [relgraph.Document(id, text, "sample", {"title": id}) for id, text in TEXTS.items()]
    relgraph.run(workspace, corpus, relations, teacher="none")
    relgraph.add_rule(workspace, "{person} jumped the broom with {spouse}")
    relgraph.judge(workspace, [relgraph.Verdict("spouse", "{person} met {spouse}", accept=False)])
    [wedding] = relgraph.list_facts(workspace, text="Anna").facts
    relgraph.judge_facts(workspace, {wedding.id: True})
    relgraph.run(workspace)
    for name, defined in inputs.definitions(workspace.library).items():
        workspace.library.put("relation", name, replace(defined, source=relations.name))


def make_sample(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as home, relgraph.Workspace(home, workers=1) as workspace:
        fill(workspace)
        relgraph.export_rules(workspace, folder / "rules.jsonl")
        graph = {
            "nodes": workspace.graph.run_text(NODES).rows,
            "edges": workspace.graph.run_text(EDGES, {"wordnet": list(WORDNET_EDGE_TYPES)}).rows,
        }
        (folder / "graph.json.gz").write_bytes(gzip.compress(json.dumps(graph).encode(), mtime=0))
        workspace.library.drop("workspace", "home")  # it names this machine
        relgraph.backup(workspace, folder / "backup.zip")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a new folder")
    folder = parser.parse_args().folder
    if not os.environ.get("NEO4J_URI"):
        parser.error("set NEO4J_URI: a backup of relgraph's own server would hold all of WordNet")
    make_sample(folder)
