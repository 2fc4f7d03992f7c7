"""The folder that holds one project's documents, parses, model answers and database."""

import os
import re
import shlex
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from filelock import AcquireReturnProxy, FileLock, Timeout

from relgraph.errors import RelgraphError
from relgraph.files import keep_private
from relgraph.progress import SILENT, Progress
from relgraph.store.exchange import clear_leftovers, has_leftovers
from relgraph.store.library.database import Library

if TYPE_CHECKING:
    from relgraph.resources.neural import Answers
    from relgraph.store.graph.connection import Graph
    from relgraph.workers import Workers

PARTS = re.compile(
    r"(library|answers)\.sqlite.*|writer\.(lock|txt)|neo4j|lexicons|browser"
    r"|backup\.partial|before-restore.*"
)
GUEST = "the workbench"
PATIENCE_SECONDS = {False: 0.1, True: 2.0}  # by whether it is the workbench that waits


def is_workspace_part(path: Path) -> bool:
    """Tell whether a file or folder is one that some workspace keeps in its own folder."""
    marks = ("library.sqlite", "writer.lock", "neo4j/server.json")
    return bool(PARTS.fullmatch(path.name)) and any((path.parent / m).exists() for m in marks)


class WorkspaceBusy(RelgraphError):
    """Another process is writing."""


class Workspace:
    """A project's files and its graph. Nothing is created or started until it is needed.

    `home` defaults to `$RELGRAPH_HOME`, else `./.relgraph`. Parsing, learning and extraction run
    on `workers` processes (default: one a core), or on the Dask scheduler at `cluster`.
    """

    def __init__(
        self,
        home: Path | str | None = None,
        progress: Progress = SILENT,
        *,
        workers: int | None = None,
        cluster: str | None = None,
    ) -> None:
        self.home = Path(home or os.environ.get("RELGRAPH_HOME") or ".relgraph")
        self.home = self.home.expanduser().resolve()
        self.progress = progress
        self.library_path = self.home / "library.sqlite"
        self.answers_path = self.home / "answers.sqlite"
        self._holder_path = self.home / "writer.txt"
        self._lock = FileLock(self.home / "writer.lock", blocking=False)
        self._open = ExitStack()
        self._worker_options = (workers, cluster)
        self._is_guest = False

    def sibling(self) -> Workspace:
        """Return this workspace for another thread, with the same connection to the graph.

        It writes only for a moment, so a command that finds it at work waits for it.
        """
        sibling = Workspace(
            self.home, workers=self._worker_options[0], cluster=self._worker_options[1]
        )
        sibling._is_guest = True
        if "graph" in vars(self):
            sibling.graph = self.graph
        return sibling

    @property
    def exists(self) -> bool:
        self._settle()
        return self.library_path.exists()

    @cached_property
    def library(self) -> Library:
        library = self._open.enter_context(closing(Library(self._private(self.library_path))))
        if library.needs_migration:
            from relgraph.store.library.migrations import migrate

            migrate(library)
        return library

    @cached_property
    def answers(self) -> Answers:
        from relgraph.resources.neural import Answers

        return self._open.enter_context(closing(Answers(self._private(self.answers_path))))

    @cached_property
    def workers(self) -> Workers:
        from relgraph.workers import Workers

        return self._open.enter_context(Workers(*self._worker_options))

    @cached_property
    def graph(self) -> Graph:
        """The Neo4j database: the one that `NEO4J_URI` names, else the workspace's own."""
        from relgraph.store.graph.connection import connect

        self._settle()
        return self._open.enter_context(connect(self.home, self.progress))

    @cached_property
    def own_graph(self) -> Graph:
        """The database, for writing: refused if it holds another workspace's graph."""
        from relgraph.store.graph.owner import claim

        if not self.graph.address.password_file:  # the workspace's own server has no other user
            if not (identity := self.library.get("workspace", "id", str)):
                self.library.put("workspace", "id", identity := uuid.uuid4().hex)
            claim(self.graph, self.home, identity)
        return self.graph

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Be the only writer, or refuse and name the one that is. May be nested.

        The system frees the lock when its holder dies, so it is never stale.
        """
        self._create()
        self._settle()
        with self._acquire():
            command = shlex.join([Path(sys.argv[0]).name, *sys.argv[1:3]])
            holder = GUEST if self._is_guest else f"process {os.getpid()} ({command})"
            self._holder_path.touch(mode=0o600)
            self._holder_path.write_text(holder, "utf-8", "replace")
            yield

    def _acquire(self) -> AcquireReturnProxy:
        """A holder names itself just after it takes the lock, so a refusal waits a moment."""
        deadline, has_said = time.monotonic() + PATIENCE_SECONDS[self._is_guest], False
        while True:
            with suppress(Timeout):
                return self._lock.acquire()
            if time.monotonic() > deadline:
                if self._is_guest or self._holder() != GUEST:
                    raise WorkspaceBusy(
                        f"The workspace {self.home} is in use by {self._holder()}. "
                        "Wait for it to finish, or stop it."
                    )
                if not has_said:
                    self.progress.note("Waiting for the workbench to apply a verdict.")
                has_said = True
            time.sleep(0.02)

    def _create(self) -> None:
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)

    def _private(self, database: Path) -> Path:
        """The folder may be open to others. SQLite gives its side files the database's mode."""
        self._create()
        self._settle()
        if not database.exists():
            database.touch(mode=0o600)
        for path in self.home.glob(f"{database.name}*"):
            keep_private(path)
        return database

    def _settle(self) -> None:
        """Clear up after a backup or a restore that was killed, unless it is still at work."""
        if not self._lock.is_locked and has_leftovers(self.home):
            with suppress(Timeout), self._lock:
                clear_leftovers(self.home)

    def _holder(self) -> str:
        named = self._holder_path.exists() and self._holder_path.read_text("utf-8")
        return named or "another process"

    def close(self) -> None:
        """Close the connections. The workspace's own server stays up."""
        for opened in ("library", "answers", "workers", "graph", "own_graph"):
            vars(self).pop(opened, None)
        self._open.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
