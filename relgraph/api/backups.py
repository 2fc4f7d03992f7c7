"""Save a whole workspace in one zip file, and bring it back."""

import json
import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from relgraph.errors import InputError, RelgraphError, check_version
from relgraph.files import keep_private
from relgraph.outputs.kinds import BACKUP, BACKUP_MANIFEST
from relgraph.outputs.writing import check_output, output_file
from relgraph.pipeline.inputs.forgetting import finish_forgetting
from relgraph.progress import Progress
from relgraph.semantics.lexicon_files import LEXICONS
from relgraph.store.exchange import exchange, staging_folder
from relgraph.store.graph.connection import Graph
from relgraph.store.graph.snapshot import load_graph, save_graph
from relgraph.store.server.address import external_address, own_address
from relgraph.store.server.configuration import write_settings
from relgraph.store.server.java import neo4j_jars, run_admin
from relgraph.store.server.lifecycle import Server
from relgraph.workspace import Workspace

VERSION = 2
SNAPSHOT = "graph.jsonl"
DUMP = "neo4j.dump"  # the graph, in a backup of version 1
GRAPH_FILES = ("neo4j/data", "neo4j/first-start")


def backup(workspace: Workspace, path: Path | str) -> None:
    """Write the workspace to `path`."""
    path = Path(path).absolute()
    check_output(path, BACKUP)
    if not _present(workspace):
        raise RelgraphError(f"There is nothing to back up in {workspace.home}.")
    with workspace.writing(), staging_folder(workspace.home) as staging:
        server = Server(workspace.home)
        was_running = server.running()
        if workspace.exists:
            finish_forgetting(workspace)
        if external_address():
            workspace.progress.note(
                "NEO4J_URI is set, so the backup has the workspace's files but not that server's "
                "graph. After a restore, `relgraph extract` fills the graph again from them."
            )
        elif server.has_graph():
            graph = workspace.graph
            with workspace.progress.task("Saving the graph") as advance:
                save_graph(graph, staging / SNAPSHOT, advance)
        workspace.close()
        if not was_running:
            server.stop()
        (staging / BACKUP_MANIFEST).write_text(json.dumps({"version": VERSION}), "utf-8")
        for database in filter(Path.exists, _databases(workspace)):
            _copy_database(database, staging / database.name)
        if (workspace.home / LEXICONS).is_dir():
            shutil.copytree(workspace.home / LEXICONS, staging / LEXICONS)
        _pack(staging, path)


def restore(workspace: Workspace, path: Path | str, *, replace: bool = False) -> None:
    """Make the workspace what it was at a backup. If that fails, it stays as it is."""
    path = Path(path)
    _check_backup(path)
    with workspace.writing(), staging_folder(workspace.home) as staging:
        if _present(workspace) and not replace:
            raise RelgraphError(
                f"The workspace {workspace.home} holds other work. Add --replace to overwrite it, "
                "or set RELGRAPH_HOME to a new folder."
            )
        _unpack(path, staging)
        if external_address() or not _load_graph(staging, workspace.progress):
            why = "NEO4J_URI is set" if external_address() else "The backup holds no graph"
            workspace.progress.note(
                f"{why}, so only the workspace's files are restored. "
                "`relgraph extract` fills the graph from them."
            )
        workspace.close()
        if external_address():
            exchange(workspace.home, _parts(workspace))
            return
        server = Server(workspace.home)
        with server.locked():
            server.stop()
            exchange(workspace.home, _parts(workspace))


def _databases(workspace: Workspace) -> list[Path]:
    return [workspace.library_path, workspace.answers_path]


def _parts(workspace: Workspace) -> list[str]:
    """Name what a restore replaces. Whatever else lies in the folder is not ours to touch."""
    endings = ("", "-wal", "-shm", "-journal")
    databases = [path.name + ending for path in _databases(workspace) for ending in endings]
    return [*databases, LEXICONS, *(() if external_address() else GRAPH_FILES)]


def _present(workspace: Workspace) -> list[str]:
    return [part for part in _parts(workspace) if (workspace.home / part).exists()]


def _copy_database(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)


def _load_graph(staging: Path, progress: Progress) -> bool:
    """Make a store in the staging folder, and return whether the backup has a graph."""
    server = Server(staging)
    if (staging / DUMP).exists():
        with progress.task("Loading the graph"):
            write_settings(server.folder, {})
            run_admin(
                server.folder, ["database", "load", "neo4j", f"--from-path={staging}"], progress
            )
        return True
    if not (staging / SNAPSHOT).exists():
        return False
    neo4j_jars(progress)
    with progress.task("Loading the graph") as advance:
        with Graph(own_address(server, server.start())) as graph:
            load_graph(graph, staging / SNAPSHOT, advance)
        server.stop()
    (server.data / "logins-ready").unlink()  # so that the workspace makes a password of its own
    return True


def _pack(staging: Path, path: Path) -> None:
    is_new = not path.exists()
    with output_file(path, BACKUP) as draft:
        if is_new:
            draft.chmod(0o600)  # as private as the workspace
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for file in sorted(staging.rglob("*")):
                archive.write(file, file.relative_to(staging))


def _unpack(path: Path, staging: Path) -> None:
    with _opened(path) as archive:
        if sum(file.file_size for file in archive.infolist()) > shutil.disk_usage(staging).free:
            raise InputError(path, None, f"unpacked, it would not fit on the disk of {staging}")
        archive.extractall(staging)
    for part in staging.iterdir():
        keep_private(part)


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError) as error:
        raise InputError(path, None, "this is no relgraph backup, or it is damaged") from error


def _check_backup(path: Path) -> None:
    with _opened(path) as archive:
        version = json.loads(archive.read(BACKUP_MANIFEST))["version"]
        check_version(f"The backup {path}", version, VERSION)
