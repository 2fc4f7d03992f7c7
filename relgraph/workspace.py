"""The folder that holds one project's documents, parses, model answers and database."""

import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from filelock import FileLock, Timeout

from relgraph.errors import RelgraphError
from relgraph.progress import SILENT, Progress

if TYPE_CHECKING:
    from relgraph.store.connection import Graph


class Workspace:
    """A project's files and its graph. Nothing is created or started until it is needed.

    `home` defaults to `$RELGRAPH_HOME`, else `./.relgraph`.
    """

    def __init__(self, home: Path | str | None = None, progress: Progress = SILENT) -> None:
        self.home = Path(home or os.environ.get("RELGRAPH_HOME") or ".relgraph")
        self.home = self.home.expanduser().resolve()
        self.progress = progress
        self.library_path = self.home / "library.sqlite"
        self.answers_path = self.home / "answers.sqlite"
        self._holder_path = self.home / "writer.txt"
        self._lock = FileLock(self.home / "writer.lock", blocking=False)
        self._open = ExitStack()

    @cached_property
    def graph(self) -> "Graph":
        """The Neo4j database: the one that `NEO4J_URI` names, else the workspace's own."""
        from relgraph.store.connection import connect

        graph = connect(self.home, self.progress)
        self._open.callback(graph.close)
        return graph

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Be the only writer, or refuse and name the one that is. May be nested.

        The system frees the lock when its holder dies, so it is never stale.
        """
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            held = self._lock.acquire()
        except Timeout:
            raise RelgraphError(
                f"The workspace {self.home} is in use by {self._holder()}. "
                "Wait for it to finish, or stop it."
            ) from None
        with held:
            command = shlex.join([Path(sys.argv[0]).name, *sys.argv[1:3]])
            self._holder_path.write_text(f"process {os.getpid()} ({command})", "utf-8", "replace")
            yield

    def _holder(self) -> str:
        named = self._holder_path.exists() and self._holder_path.read_text("utf-8")
        return named or "another process"

    def close(self) -> None:
        """Close the connections. The workspace's own server stays up."""
        self._open.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
