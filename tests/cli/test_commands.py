"""The command line, as a user meets it."""

import csv
import errno
import json
import os
import re
import sqlite3
import subprocess
import sys
from pathlib import Path

import networkx
import pytest
from projects import A, command, plain_edges, relgraph_process, rows, write_corpus
from typer.testing import CliRunner

import relgraph
from relgraph import Document, RelgraphError
from relgraph.cli.main import FULL_DISK, app, describe
from relgraph.files import replacing

HEAVY = {"torch", "transformers", "spacy", "nltk", "sklearn", "scipy"}


def cli(*arguments, input=None):
    result = CliRunner().invoke(app, arguments, input=input, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def imported_by(*arguments, **options):
    """Run a command, and return the packages that it imported."""
    script = (
        "import atexit, sys; from relgraph.cli.main import main;"
        "atexit.register(lambda: print(*(n for n, m in sys.modules.items() if m)));main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True, **options
    )
    assert done.returncode == 0, done.stderr
    return set(done.stdout.splitlines()[-1].split())


def test_every_public_name_imports():
    assert all(callable(getattr(relgraph, name)) for name in relgraph.__all__)


def test_help_and_status_load_nothing_heavy_and_create_nothing(tmp_path):
    assert not imported_by("--help") & {*HEAVY, "neo4j", "numpy"}
    assert not imported_by("status", cwd=tmp_path) & HEAVY
    early = relgraph_process("extract", cwd=tmp_path)
    [line] = early.stderr.splitlines()
    assert early.returncode == 1 and "relgraph load relations" in line
    assert not list(tmp_path.iterdir())


def test_the_single_steps_give_what_run_gives(project):
    cli("load", "relations", "relations.toml")
    assert "6 new" in cli("load", "corpus", "a.jsonl", "b.jsonl", "--workers", "1")
    cli("induce", "--teacher", "none", "--workers", "1")
    assert "subgraph, entail, select, extract" in cli("status")
    assert "marry.v.01" in cli("subgraph")
    cli("entail")
    cli("select")
    summary = cli("extract", "--out", "steps.jsonl")
    assert all(part in summary for part in ("Tom Hale", "/browser/", "relgraph explain"))
    assert os.environ["NEO4J_PASSWORD"] not in summary
    assert cli("run", "--out", "-") == Path("steps.jsonl").read_text()
    assert not imported_by("run", "a.jsonl", "--relations", "relations.toml") & HEAVY
    assert "In: By all the evidence, enough" in cli("explain", "Eva Lind married Carl Moss.")
    assert "Eva Lind" in cli("explain", "Eva Lind admires Carl Moss.")
    assert json.loads(cli("explain", "Vexa", "--json"))["facts"][0]["relation"] == "acquired"


def test_exported_rules_give_the_same_facts_with_no_database_or_model(finished, tmp_path):
    cli("export", "rules", "--out", "rules.jsonl")
    arguments = ["extract", "a.jsonl", "b.jsonl", "--rules", "rules.jsonl", "--out", "facts.jsonl"]
    imported = imported_by(*arguments, env=os.environ | {"RELGRAPH_HOME": "unused"})
    assert not imported & {"torch", "neo4j"} and not Path("unused").exists()
    assert Path("facts.jsonl").read_text() == re.sub(r', "id": "\w+"', "", cli("export", "facts"))


def test_commands_that_need_no_model_load_none(finished):
    Path("aliases.csv").write_text("name,entity\nVexa Inc,Vexa\n")
    commands = (
        "status; browse --no-open; cypher relations; explain Vexa; review --list; report; select;"
        "export graph; export facts; export rules; extract; load aliases aliases.csv; forget a1"
    )
    script = (
        "import sys; from relgraph.cli.main import app, claim_process; claim_process()\n"
        "for words in sys.argv[1].split(';'): app(words.split(), standalone_mode=False)\n"
        "print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script, commands], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert not set(done.stdout.splitlines()[-1].split()) & HEAVY


def test_an_exported_graph_keeps_its_values_and_their_types(finished):
    id, text = "a&<b>\r\n", "Norland Corp acquired Tessel Inc."
    relgraph.run(finished, [Document(id, text)])
    size = relgraph.export_graph(finished, "graph.xml", ["facts"], "acquired")
    drawn = networkx.read_graphml("graph.xml")
    assert size == (drawn.number_of_nodes(), drawn.number_of_edges())
    nodes = [node for _, node in drawn.nodes(data=True)]
    assert {"kind": "Sentence", "label": text, "start": 0, "text": text} in nodes
    assert id in {node["id"] for node in nodes if node["kind"] == "Document"}
    facts = [node for node in nodes if node["kind"] == "Fact"]
    assert facts and all(f["asserted"] is True and 0 < f["confidence"] <= 1 for f in facts)
    kinds = {kind for *_, kind in drawn.edges(data="label")}
    assert kinds == {"ACQUIRED", "ARG", "HAS_SENTENCE", "STATED_IN"}


def test_review_at_the_terminal(finished):
    first, second, *_ = map(json.loads, cli("review", "spouse", "--json").splitlines())
    assert "Kept 2 verdicts" in cli("review", "spouse", input="what?\nr\naccept\nq\n")
    judged = map(json.loads, cli("review", "--judged", "--json").splitlines())
    assert {rule["rule"]: rule["verdict"] for rule in judged} == {
        first["rule"]: "reject",
        second["rule"]: "accept",
    }


def test_an_empty_result_says_why(project):
    write_corpus(Path("c.jsonl"), {"c": "Eva Lind admires Carl Moss."})
    Path("seeds.csv").write_text("relation,arg1,arg2\nspouse,Al Xu,Bo Yi\n")
    files = ("c.jsonl", "--relations", "relations.toml", "--seeds", "seeds.csv")
    summary = cli("run", *files, "--teacher", "none")
    assert "No mention of type ORG" in summary and "No seed was found" in summary


def test_a_mistyped_option_undoes_nothing_and_is_not_remembered(finished):
    before = relgraph.status(finished)
    for option in ("engine", "optimizer"):
        with pytest.raises(RelgraphError, match=f"Unknown {option}"):
            relgraph.entail(finished, **{option: "best"})
    with pytest.raises(RelgraphError, match="No spaCy pipeline"):
        relgraph.run(finished, relations="relations.toml", parser="en-core-web-md")
    assert relgraph.status(finished) == before


def test_demo_refuses_a_workspace_with_other_work(project):
    relgraph.load_corpus(project, "a.jsonl")
    with pytest.raises(RelgraphError, match="holds other work"):
        relgraph.demo(project)


@pytest.mark.parametrize(
    ("name", "kind", "problem"),
    [
        ("Stated in", "ORG", "own edge types"),
        ("hypernym", "ORG", "own edge types"),
        ("spouse!", "ORG", "as 'spouse' does"),
        ("makes", "GADGT", "unknown type GADGT; the nearest is GADGET"),
    ],
)
def test_a_relation_that_cannot_work_is_refused_with_its_line(project, name, kind, problem):
    relgraph.load_relations(project, "relations.toml")
    Path("bad.toml").write_text(f'# mine\n["{name}"]\nroles = {{ a = "ORG", b = "{kind}" }}\n')
    with pytest.raises(RelgraphError, match=f"bad.toml, line [23]: .*{problem}"):
        relgraph.load_relations(project, "bad.toml")


def test_text_stays_text(project):
    name, id = "=SUM(1) `x` }) DELETE n //", "@\"a' <script>\x1b[2J"
    Path("odd.toml").write_text(
        f'["{name}"]\nroles = {{ a = "ORG", b = "ORG" }}\nsays = ["{{a}} acquired {{b}}"]\n'
    )
    Path("aliases.csv").write_text("name,entity\nVexa Inc,-1+<b>`'}) DELETE n //\n")
    relgraph.load_aliases(project, "aliases.csv")
    relgraph.run(project, [Document(id, A["a2"])], "odd.toml", teacher="none")
    odd = "-1+<b>`'}) DELETE n //"
    assert plain_edges(project.graph) == {("SUM_1_X_DELETE_N", "Norland Corp", odd)}
    assert rows(project.graph, "MATCH (d:Document) RETURN d.id") == {(id,)}

    [row] = csv.DictReader(cli("export", "facts", "--format", "csv").splitlines())
    assert (row["relation"], row["arg2"], row["document"]) == (f"'{name}", f"'{odd}", f"'{id}")
    drawn = networkx.parse_graphml(cli("export", "graph"))
    assert {name, odd} <= {value for _, value in drawn.nodes(data="name")}
    assert {"ARG", "STATED_IN", "BASE", "CORE"} <= {kind for *_, kind in drawn.edges(data="label")}
    assert "\x1b" not in cli("explain", "Norland")


def test_a_mistyped_corpus_is_refused_before_anything_starts(tmp_path):
    done = relgraph_process("run", "nots", "--relations", "relations.toml", cwd=tmp_path)
    assert done.returncode == 1 and "nots: cannot be read" in done.stderr
    assert not list(tmp_path.iterdir())


def test_output_never_takes_the_place_of_an_input(project):
    with pytest.raises(relgraph.InputError, match="also an input"):
        relgraph.run(project, ["a.jsonl"], "relations.toml", out="./a.jsonl")


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "facts.jsonl"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


def test_a_closed_pipe_ends_a_command_quietly(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(command("status"), stdout=writer, stderr=subprocess.PIPE, cwd=tmp_path)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_a_full_disk_is_one_clear_line():
    database = sqlite3.connect(":memory:")
    database.execute("PRAGMA max_page_count = 1")
    with pytest.raises(sqlite3.Error) as full:
        database.execute("CREATE TABLE t (x)")
    assert describe(full.value) == describe(OSError(errno.ENOSPC, "No space")) == FULL_DISK
