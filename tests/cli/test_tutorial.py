"""The commands of docs/tutorial.md, as they are written."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import projects

ROOT = Path(__file__).parents[2]
TUTORIAL = (ROOT / "docs" / "tutorial.md").read_text("utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", TUTORIAL, re.MULTILINE | re.DOTALL)


def test_the_tutorial_shows_the_real_relations_file():
    assert blocks("toml") == [(ROOT / "examples" / "relations.toml").read_text("utf-8")]


def test_the_tutorial_ends_in_a_reviewed_graph(neo4j_env, wordnet_graph, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("BROWSER", "true")  # a command that opens no window
    said = {}
    for command in "".join(blocks("sh")).splitlines():
        result = subprocess.run(command, shell=True, capture_output=True, text=True)
        assert result.returncode == 0, f"{command}\n{result.stderr}"
        said[command] = result.stdout

    assert re.search(r"\[\w+: Her\] husband", said['relgraph explain "Edith Crane"'])
    assert "did not marry Peter Stone" in said["relgraph cypher contradictions"]
    couples = {tuple(ends) for _, *ends in projects.plain_edges(wordnet_graph)}
    assert couples >= {
        ("Anna Berg", "Tom Hale"),
        ("Clara Voss", "Henry Marsh"),
        ("Emma Ryde", "Lucas Thorn"),
        ("Carl Moss", "Ida Brandt"),
    }
    assert not couples & {("Julia Wren", "Martin Sole"), ("Eva Lind", "Paul Roth")}
    assert "Lucas Thorn" in Path("report.html").read_text("utf-8")
    with open("facts.csv", encoding="utf-8", newline="") as facts:
        assert "news.txt" in {row["document"] for row in csv.DictReader(facts)}
    (fact,) = map(json.loads, Path("news-facts.jsonl").read_text("utf-8").splitlines())
    assert {each["entity"] for each in fact["args"].values()} == {"Ida Brandt", "Carl Moss"}
