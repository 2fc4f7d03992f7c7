"""Backups of the workspace's files. test_server.py has the one with a graph."""

import multiprocessing
import os
import shutil
import stat
import zipfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

from relgraph.api.backups import DUMP, backup, restore
from relgraph.cli.main import app
from relgraph.errors import RelgraphError
from relgraph.workspace import Workspace


def fill(workspace, text):
    workspace.library.put("note", "one", text)
    (workspace.home / "lexicons").mkdir(exist_ok=True)
    (workspace.home / "lexicons" / text).touch()


def content(workspace):
    lexicons = [path.name for path in (workspace.home / "lexicons").iterdir()]
    return workspace.library.get("note", "one", str), lexicons


@pytest.fixture
def saved(tmp_path):
    with Workspace(tmp_path / "first") as first:
        fill(first, "saved")
        backup(first, tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


@pytest.fixture
def workspace(tmp_path):
    with Workspace(tmp_path / "second") as second:
        fill(second, "present")
        yield second


def rewrite(path, changes):
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in (files | changes).items():
            archive.writestr(name, data)


def test_a_backup_is_private(saved):
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600


def test_restore_overwrites_only_when_asked_and_only_its_own_files(saved, workspace):
    (workspace.home / "notes.txt").write_text("the user's own")
    with pytest.raises(RelgraphError, match="--replace"):
        restore(workspace, saved)
    assert content(workspace) == ("present", ["present"])

    restore(workspace, saved, replace=True)
    assert content(workspace) == ("saved", ["saved"])
    assert (workspace.home / "notes.txt").exists()
    assert not list(workspace.home.glob("before-restore*"))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-40]), "damaged"),
        (lambda path: path.write_text("id,text"), "no relgraph backup"),
        (lambda path: rewrite(path, {DUMP: "not a dump"}), "database load"),
    ],
)
@pytest.mark.neo4j
def test_a_bad_backup_changes_nothing(saved, workspace, damage, message):
    damage(saved)
    with pytest.raises(RelgraphError, match=message):
        restore(workspace, saved, replace=True)
    assert content(workspace) == ("present", ["present"])


@pytest.mark.parametrize("failing_move", range(4))
def test_a_restore_that_fails_midway_is_undone(saved, workspace, monkeypatch, failing_move):
    moves, rename = iter(range(100)), Path.rename

    def unreliable(source, target):
        if next(moves) == failing_move:
            raise KeyboardInterrupt
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", unreliable)
    with pytest.raises(KeyboardInterrupt):
        restore(workspace, saved, replace=True)
    assert content(workspace) == ("present", ["present"])


def test_a_backup_replaces_only_another_backup(saved, workspace, tmp_path):
    (tmp_path / "thesis.txt").write_text("years of work")
    with pytest.raises(RelgraphError, match="is no backup"):
        backup(workspace, tmp_path / "thesis.txt")
    with pytest.raises(RelgraphError, match="nothing to back up"):
        backup(Workspace(tmp_path / "empty"), saved)
    backup(workspace, saved)
    assert "lexicons/present" in zipfile.ZipFile(saved).namelist()


def test_neither_runs_beside_a_writer(saved, workspace):
    with Workspace(workspace.home) as writer, writer.writing():
        for step in (backup, restore):
            with pytest.raises(RelgraphError, match="in use by process"):
                step(workspace, saved)


def test_with_a_named_server_the_commands_leave_it_alone_and_say_so(
    graph, neo4j_env, saved, tmp_path
):
    graph.run_text("CREATE (:Note)", write=True)
    for arguments in (["restore", saved], ["backup", tmp_path / "again.zip"], ["stop"], ["start"]):
        result = CliRunner().invoke(app, ["db", *map(str, arguments)])
        assert result.exit_code == 0
        assert "NEO4J_URI" in result.stderr
    assert len(graph.run_text("MATCH (note:Note) RETURN note").rows) == 1
    assert not (Workspace().home / "neo4j").exists()


@pytest.mark.parametrize("moves_made", range(5))
def test_the_next_command_clears_up_after_a_killed_restore(saved, workspace, moves_made):
    def restore_and_die():
        moves, rename = iter(range(100)), Path.rename

        def fatal(source, target):
            if next(moves) == moves_made:
                os._exit(9)
            return rename(source, target)

        Path.rename, shutil.rmtree = fatal, lambda *_, **__: next(moves) > 3 and os._exit(9)
        moves = iter(range(-2, 100))  # the staging folder is cleared first
        restore(Workspace(workspace.home), saved, replace=True)

    workspace.close()
    process = multiprocessing.get_context("fork").Process(target=restore_and_die)
    process.start()
    process.join()
    assert process.exitcode == 9 and (workspace.home / "backup.partial").exists()
    assert workspace.exists
    expected = "present" if moves_made < 4 else "saved"
    assert content(workspace) == (expected, [expected])
    assert not [*workspace.home.glob("backup.*"), *workspace.home.glob("before-*")]
