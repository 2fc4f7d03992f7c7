"""An output replaces only one of its own kind that holds nothing of the user's."""

import csv
import gzip
import json
import shutil
from pathlib import Path

import pytest
from projects import relgraph_process
from typer.testing import CliRunner

import relgraph
from relgraph import Document, InputError
from relgraph.cli.main import app
from relgraph.outputs import ledger

WRITERS = {
    "facts.jsonl": relgraph.export_facts,
    "facts.csv": relgraph.export_facts,
    "facts.jsonl.gz": relgraph.export_facts,
    "rules.jsonl": relgraph.export_rules,
    "graph.graphml": relgraph.export_graph,
    "report.html": relgraph.write_report,
    "backup.zip": relgraph.backup,
    "sheet.csv": lambda space, out: relgraph.write_review_sheet(relgraph.review_queue(space), out),
}


@pytest.fixture(params=["with the ledger", "without"])
def either_way(request, monkeypatch):
    """Without the ledger, a file is as one from another machine or from the first release."""
    if request.param == "without":
        monkeypatch.setattr(ledger, "history", lambda path: ledger.History([], False))


def refused(write, path, why=""):
    before = Path(path).read_bytes()
    with pytest.raises(InputError, match=f"{path}.*{why}"):
        write(path)
    assert Path(path).read_bytes() == before


def test_each_output_replaces_its_own_kind_and_nothing_else(finished, either_way):
    Path("thesis.txt").write_text("years of work")
    for name, write in WRITERS.items():
        for _ in range(2):
            write(finished, name)
        shutil.copy(name, f"{name}.out")
    for name, write in WRITERS.items():
        others = [f"{each}.out" for each in WRITERS if not each.startswith(name[:5])]
        for path in ["thesis.txt", "relations.toml", "a.jsonl", *others]:
            refused(lambda path: write(finished, path), path)  # noqa: B023


def test_run_and_extract_write_over_no_text(finished):
    relgraph.export_rules(finished, "rules.jsonl")
    refused(lambda out: relgraph.run(finished, out=out), "a.jsonl")
    Path("texts").mkdir()
    Path("texts/one.txt").write_text("Eva Lind married Carl Moss.")
    done = relgraph_process("extract", "texts", "--rules", "rules.jsonl", "--out", "texts/one.txt")
    assert done.returncode == 1 and "texts/one.txt" in done.stderr
    assert Path("texts/one.txt").read_text() == "Eva Lind married Carl Moss."


@pytest.mark.parametrize(
    ("name", "edit"),
    [
        ("facts.jsonl", lambda text: text.replace('"confidence"', '"checked": true, "confidence"')),
        ("facts.csv", lambda text: text.replace("\n", ",checked\n")),
        ("sheet.csv", lambda text: text.replace("},,", "},accept,")),
        ("sheet.csv", lambda text: text.replace("},,", "},no,").replace(",", ";")),
    ],
)
def test_what_a_person_added_to_an_output_is_kept(finished, either_way, name, edit):
    WRITERS[name](finished, name)
    Path(name).write_text(edit(Path(name).read_text()))
    refused(lambda path: WRITERS[name](finished, path), name)


def test_a_corrected_cell_and_a_deleted_rule_are_kept(finished):
    for name, old in [("facts.csv", "Tom Hale"), ("rules.jsonl", "married")]:
        WRITERS[name](finished, name)
        Path(name).write_text(Path(name).read_text().replace(old, "mended"))
        refused(lambda path: WRITERS[name](finished, path), name, "changed since")  # noqa: B023


def test_a_list_of_verdicts_gives_way_only_to_one_that_has_them(finished):
    relgraph.add_rule(finished, "{person} jumped the broom with {spouse}")
    for _ in range(2):
        relgraph.write_review_sheet(relgraph.judged_rules(finished), "sheet.csv")
    refused(lambda path: WRITERS["sheet.csv"](finished, path), "sheet.csv", "holds verdicts")


def test_a_files_name_tells_its_format(finished):
    for name in ("facts.xlsx", "facts.PARQUET", "facts.html"):
        with pytest.raises(InputError, match=r"end the name in \.jsonl"):
            relgraph.export_facts(finished, name)
        assert not Path(name).exists()
    relgraph.export_facts(finished, "facts.tsv")
    assert Path("facts.tsv").read_text().startswith("relation\targ1\t")
    relgraph.export_facts(finished, "facts.jsonl.gz")
    assert json.loads(gzip.decompress(Path("facts.jsonl.gz").read_bytes()).splitlines()[0])["args"]

    relgraph.export_rules(finished, "rules.jsonl")
    CliRunner().invoke(app, ["extract", "a.jsonl", "--rules", "rules.jsonl", "--out", "alone.csv"])
    first, *_ = csv.DictReader(Path("alone.csv").read_text().splitlines())
    assert (first["arg1"], first["arg2"], first["arg3"]) == ("Anna Berg", "Tom Hale", "1995")


def test_the_draft_of_a_killed_writer_is_cleared_up(tmp_path):
    (tmp_path / ".facts.jsonl.99999999.part").write_text("half")
    relgraph.write_facts([], tmp_path / "facts.jsonl")
    assert [path.name for path in tmp_path.iterdir()] == ["facts.jsonl"]


def test_a_rule_file_may_lose_any_rule_but_not_its_end(finished):
    relgraph.export_rules(finished, "rules.jsonl")
    lines = Path("rules.jsonl").read_text().splitlines(keepends=True)
    text = [Document("d", "Eva Lind married Carl Moss.")]
    for length in range(1, len(lines)):
        Path("cut.jsonl").write_text("".join(lines[:length]))
        with pytest.raises(InputError, match=f"line {length}.*cut short"):
            list(relgraph.extract_files(text, "cut.jsonl"))
    Path("less.jsonl").write_text("".join([*lines[:-2], lines[-1]]))
    assert list(relgraph.extract_files(text, "less.jsonl"))


def test_no_escape_code_reaches_the_terminal(project, capsys, monkeypatch):
    Path("texts").mkdir()
    Path("texts/\x1b[2Jhidden.pdf").touch()
    Path("texts/one.txt").write_text("Anna Berg married Tom Hale \x1b]0;title\x07\x9b in 1995.")
    for arguments in [
        ("run", "texts", "--relations", "relations.toml", "--teacher", "none", "--workers", "1"),
        ("cypher", "--csv", "MATCH (s:Sentence) RETURN s.text"),
    ]:
        shown = CliRunner().invoke(app, arguments).output
        assert "Tom Hale" in shown and not set(shown) & set("\x1b\x07\x9b")
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    relgraph.export_facts(project, None, "csv")
    relgraph.export_graph(project, None)
    shown = capsys.readouterr().out
    assert "Tom Hale" in shown and not set(shown) & set("\x1b\x07\x9b")
