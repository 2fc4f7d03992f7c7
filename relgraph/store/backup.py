"""Save a whole workspace in one zip file, and bring it back."""

import json
import os
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from relgraph.errors import InputError, RelgraphError, check_version
from relgraph.files import check_output, replacing
from relgraph.progress import Progress
from relgraph.semantics.shelf import LEXICONS
from relgraph.store.address import external_address
from relgraph.store.java import run_admin
from relgraph.store.schema import SCHEMA_VERSION
from relgraph.store.server import Server
from relgraph.store.settings import write_settings
from relgraph.workspace import Workspace

MANIFEST = "relgraph-backup.json"
# The graph alone. Neo4j keeps logins in its `system` database, which is left out.
DUMP = "neo4j.dump"
GRAPH_FILES = ("neo4j/data", "neo4j/first-start")


def backup(workspace: Workspace, path: Path | str) -> None:
    """Write the workspace to `path`. Its own server pauses meanwhile."""
    path = Path(path).absolute()
    check_output(path)
    if path.is_file() and path.stat().st_size and not _is_backup(path):
        raise RelgraphError(f"{path} exists and is no relgraph backup. Name another file.")
    if not _present(workspace):
        raise RelgraphError(f"There is nothing to back up in {workspace.home}.")
    with workspace.writing(), _staging(workspace) as staging:
        workspace.close()
        (staging / MANIFEST).write_text(json.dumps({"version": SCHEMA_VERSION}), "utf-8")
        for database in filter(Path.exists, _databases(workspace)):
            _copy_database(database, staging / database.name)
        if (workspace.home / LEXICONS).is_dir():
            shutil.copytree(workspace.home / LEXICONS, staging / LEXICONS)
        if external_address():
            workspace.progress.note(
                "NEO4J_URI is set, so the backup has the workspace's files but not that server's "
                "graph. After a restore, `relgraph extract` fills the graph again from them."
            )
        elif Server(workspace.home).has_graph():
            with workspace.progress.task("Saving the graph"):
                _dump_graph(workspace.home, staging, workspace.progress)
        _pack(staging, path)


def restore(workspace: Workspace, path: Path | str, *, replace: bool = False) -> None:
    """Make the workspace what it was at a backup. If that fails, it stays as it is."""
    path = Path(path)
    _check_backup(path)
    with workspace.writing(), _staging(workspace) as staging:
        if _present(workspace) and not replace:
            raise RelgraphError(
                f"The workspace {workspace.home} holds other work. Add --replace to overwrite it, "
                "or set RELGRAPH_HOME to a new folder."
            )
        _unpack(path, staging)
        if (staging / DUMP).exists() and not external_address():
            with workspace.progress.task("Loading the graph"):
                _load_graph(staging, workspace.progress)
        else:
            why = "NEO4J_URI is set" if external_address() else "The backup holds no graph"
            workspace.progress.note(
                f"{why}, so only the workspace's files are restored. "
                "`relgraph extract` fills the graph from them."
            )
        workspace.close()
        if external_address():
            _exchange(workspace, staging)
            return
        server = Server(workspace.home)
        with server.locked():
            server.stop()
            _exchange(workspace, staging)


def _databases(workspace: Workspace) -> list[Path]:
    return [workspace.library_path, workspace.answers_path]


def _parts(workspace: Workspace) -> list[str]:
    """Name what a restore replaces. Whatever else lies in the folder is not ours to touch."""
    endings = ("", "-wal", "-shm", "-journal")
    databases = [path.name + ending for path in _databases(workspace) for ending in endings]
    return [*databases, LEXICONS, *(() if external_address() else GRAPH_FILES)]


def _present(workspace: Workspace) -> list[str]:
    return [part for part in _parts(workspace) if (workspace.home / part).exists()]


@contextmanager
def _staging(workspace: Workspace) -> Iterator[Path]:
    """Yield an empty folder on the workspace's disk, so that a move out of it is a rename."""
    folder = workspace.home / "backup.partial"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _copy_database(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)


def _dump_graph(home: Path, staging: Path, progress: Progress) -> None:
    server = Server(home)
    arguments = ["database", "dump", "neo4j", f"--to-path={staging}", "--overwrite-destination"]
    with server.locked():
        was_running = server.stop()
        try:
            with suppress(RelgraphError):
                run_admin(server.folder, arguments, progress)
                return
            server.start()  # after a crash, the store must recover before it can be dumped
            server.stop()
            run_admin(server.folder, arguments, progress)
        finally:
            if was_running:
                server.start()


def _load_graph(staging: Path, progress: Progress) -> None:
    folder = Server(staging).folder
    write_settings(folder, {})
    run_admin(folder, ["database", "load", "neo4j", f"--from-path={staging}"], progress)


def _pack(staging: Path, path: Path) -> None:
    is_new = not path.exists()
    with (
        replacing(path) as stream,
        zipfile.ZipFile(stream.buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        if is_new:
            os.chmod(stream.name, 0o600)  # as private as the workspace
        for file in sorted(staging.rglob("*")):
            archive.write(file, file.relative_to(staging))


def _unpack(path: Path, staging: Path) -> None:
    with _opened(path) as archive:
        if sum(file.file_size for file in archive.infolist()) > shutil.disk_usage(staging).free:
            raise InputError(path, None, f"unpacked, it would not fit on the disk of {staging}")
        archive.extractall(staging)


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError) as error:
        raise InputError(path, None, "this is no relgraph backup, or it is damaged") from error


def _check_backup(path: Path) -> None:
    with _opened(path) as archive:
        version = json.loads(archive.read(MANIFEST))["version"]
        check_version(f"The backup {path}", version, SCHEMA_VERSION)


def _is_backup(path: Path) -> bool:
    with suppress(InputError), _opened(path) as archive:
        return MANIFEST in archive.namelist()
    return False


def _exchange(workspace: Workspace, staging: Path) -> None:
    """Move the old parts aside and the new ones in. The old ones go only when all is done."""
    aside = Path(tempfile.mkdtemp(prefix="before-restore-", dir=workspace.home))
    (aside / "neo4j").mkdir()
    moves = [(workspace.home / part, aside / part) for part in _present(workspace)]
    moves += [
        (staging / part, workspace.home / part)
        for part in _parts(workspace)
        if (staging / part).exists()
    ]
    try:
        for source, target in moves:
            source.rename(target)
    except BaseException:
        for source, target in reversed(moves):
            if target.exists() and not source.exists():
                target.rename(source)
        shutil.rmtree(aside)
        raise
    shutil.rmtree(aside)
