"""A project's files are moved, copied, renamed and deleted, and lie beside relgraph's own."""

import shutil
import stat
from pathlib import Path

import pytest
from projects import RELATIONS, A, Heard, rows, write_corpus

import relgraph
from relgraph import Workspace
from relgraph.store.library import documents, inputs

TEXTS = {"one.txt": A["a1"], "two.txt": A["a2"], "three.txt": "It rained all day. " * 200}


def write_texts(folder, texts=TEXTS):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        Path(folder, name).write_text(text)


def ids(workspace):
    return [id for id, _ in documents.document_sources(workspace.library)]


def stating(workspace):
    return {fact.document for fact in relgraph.read_facts(workspace)}


def run_project(home):
    with Workspace(home, Heard(), workers=1) as workspace:
        relgraph.run(workspace, "texts", "relations.toml", seeds="seeds.csv", teacher="none")
        relgraph.load_aliases(workspace, "aliases.csv")
        library = workspace.library
        given = len(inputs.seeds(library)), len(inputs.aliases(library))
        sources = rows(workspace.graph, "MATCH (d:Document) RETURN d.source")
        return ids(workspace), given, sources, workspace.progress


@pytest.mark.parametrize(
    ("change", "home", "knows_home"),
    [
        (shutil.move, ".relgraph", True),
        (shutil.copytree, ".relgraph", True),
        (shutil.move, "../elsewhere/home", True),
        (shutil.move, ".relgraph", False),
        (shutil.copytree, ".relgraph", False),
    ],
)
def test_a_moved_or_copied_project_just_works(project, monkeypatch, change, home, knows_home):
    root = Path.cwd()
    write_texts("old/texts")
    monkeypatch.chdir("old")
    Path("relations.toml").write_text(RELATIONS)
    Path("seeds.csv").write_text("spouse,Anna Berg,Tom Hale\nspouse,Al Xu,Bo Yi\n")
    Path("aliases.csv").write_text("name,entity\nVexa Inc,Vexa\n")
    before, given, *_ = run_project(home)
    assert given == (2, 1)
    if not knows_home:  # as the first release left it
        with Workspace(home) as workspace:
            workspace.library.drop("workspace", "home")
    monkeypatch.chdir(root)
    change(root / "old", root / "new")
    monkeypatch.chdir("new")

    Path("seeds.csv").write_text("spouse,Anna Berg,Tom Hale\n")
    Path("aliases.csv").write_text("name,entity\n")
    Path("texts/one.txt").write_text("Anna Berg married Carl Moss.")
    after, given, sources, heard = run_project(home)
    assert (after, given) == (before, (1, 0))
    assert sources == {(str(Path("texts", name).resolve()),) for name in TEXTS}
    assert "1 replaced, 2 unchanged" in heard.notes and "other files" not in heard.notes


def test_a_moved_folder_of_texts_is_followed(finished):
    write_texts("texts")
    relgraph.load_corpus(finished, "texts")
    before = ids(finished)
    Path("archive").mkdir()
    shutil.move("texts", "archive/texts")
    shutil.move("a.jsonl", "archive/a.jsonl")
    Path("archive/texts/one.txt").write_text("Anna Berg married Carl Moss.")
    write_corpus(Path("archive/a.jsonl"), A | {"a1": "It rained."})
    assert relgraph.load_corpus(finished, ["archive/texts", "archive/a.jsonl"]).replaced == 2
    assert ids(finished) == before and "left their files" not in finished.progress.notes


def test_documents_that_left_their_files_are_named_and_go_only_with_prune(finished):
    write_texts("texts")
    relgraph.run(finished, "texts")
    Path("texts/one.txt").rename("texts/first.txt")
    Path("b.jsonl").unlink()
    write_corpus(Path("a.jsonl"), {"a1": A["a1"], "a3": A["a3"]})
    relgraph.run(finished, ["texts", "a.jsonl"])
    assert "a2, b1, b2, b3, texts/one.txt. `relgraph run --prune`" in finished.progress.notes
    assert {"a2", "b1", "texts/one.txt"} < stating(finished)
    relgraph.run(finished, ["texts", "a.jsonl"], prune=True)
    assert stating(finished) == {"a1", "a3", "texts/first.txt", "texts/two.txt"}


def test_a_file_is_one_document_however_it_is_named(project):
    write_texts("news/texts")
    for corpus in ("news/texts", "news/texts/one.txt", "news", ["news", "news/texts/two.txt"]):
        relgraph.load_corpus(project, corpus)
        assert ids(project) == ["texts/one.txt", "texts/three.txt", "texts/two.txt"]
    Path("news/texts/one.txt").write_text("Other text.")
    assert relgraph.load_corpus(project, "news/texts/one.txt").replaced == 1


@pytest.mark.parametrize(
    ("loads", "expected"),
    [
        ([["2023/news", "2024/news"]], ["2023/news/a.txt", "2024/news/a.txt"]),
        ([["2023/news"], ["2024/news"]], ["2024/news/a.txt", "news/a.txt"]),
        ([["2023/news/a.txt"], ["2024/news/a.txt"]], ["a.txt", "news/a.txt"]),
    ],
)
def test_two_folders_may_hold_the_same_name(project, loads, expected):
    write_texts("2023/news", {"a.txt": A["a1"]})
    write_texts("2024/news", {"a.txt": A["a2"]})
    for corpus in [*loads, ["2023/news", "2024/news"], ["2024"]]:
        relgraph.load_corpus(project, corpus)
    assert ids(project) == expected


@pytest.mark.parametrize("home", ["workspace", "."])
def test_relgraphs_own_files_are_no_documents(project, monkeypatch, home):
    write_texts("here/texts")
    monkeypatch.chdir("here")
    Path("relations").write_text(RELATIONS)
    Path("seeds.csv").write_text("spouse,Anna Berg,Tom Hale\n")
    with Workspace(home, workers=1) as workspace:
        relgraph.run(
            workspace, ".", "relations", seeds="seeds.csv", out="facts.txt", teacher="none"
        )
        relgraph.export_facts(workspace, "texts/facts.csv")
        relgraph.export_rules(workspace, "rules.jsonl")
        relgraph.write_review_sheet(relgraph.review_queue(workspace), "sheet.csv")
        Path("sheet.csv").write_text("\ufeff" + Path("sheet.csv").read_text().replace(",", ";"))
        relgraph.run(workspace, [".", "facts.txt"])
        assert ids(workspace) == [f"here/texts/{name}" for name in sorted(TEXTS)]
    Path("seeds.csv").unlink()
    alone = {fact.document for fact in relgraph.extract_files(".", "rules.jsonl", workers=1)}
    assert alone == {"here/texts/one.txt", "here/texts/two.txt"}


def test_a_workspace_is_private_in_a_folder_that_is_not(project):
    project.home.mkdir(mode=0o755)
    project.answers_path.touch(mode=0o644)  # as the first release left it
    relgraph.run(project, "a.jsonl", "relations.toml", teacher="none")
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in project.home.iterdir()}
    del modes["writer.lock"]  # empty
    assert "library.sqlite-wal" in modes and set(modes.values()) == {0o600}
