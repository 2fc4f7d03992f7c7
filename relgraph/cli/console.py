"""Progress and messages, on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from relgraph.progress import Progress
from relgraph.terminal import harmless

if TYPE_CHECKING:
    import rich.progress

    from relgraph.workspace import Workspace

SECONDS_BETWEEN_LOG_LINES = 15


def say(message: str) -> None:
    """Tell the user something that is not a result."""
    print(harmless(message), file=sys.stderr, flush=True)


class LogProgress(Progress):
    """For a file or a pipe: a line when a task starts, and one now and then while it lasts."""

    @contextmanager
    def task(
        self, description: str, total: float | None = None
    ) -> Iterator[Callable[[float], None]]:
        done, said = 0.0, time.monotonic()

        def advance(amount: float) -> None:
            nonlocal done, said
            done += amount
            if time.monotonic() - said >= SECONDS_BETWEEN_LOG_LINES:
                said = time.monotonic()
                say(
                    f"{description}: {done / total:.0%}" if total else f"{description}: {done:,.0f}"
                )

        say(f"{description} ...")
        yield advance

    def note(self, message: str) -> None:
        say(message)


class BarProgress(Progress):
    """For a terminal: a bar for each task, which goes when the task ends."""

    @cached_property
    def _bars(self) -> rich.progress.Progress:
        from rich import progress
        from rich.console import Console

        return progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(text_format_no_percentage="{task.completed:,.0f}"),
            progress.TimeElapsedColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )

    @contextmanager
    def task(
        self, description: str, total: float | None = None
    ) -> Iterator[Callable[[float], None]]:
        self._bars.start()
        task = self._bars.add_task(harmless(description), total=total)
        try:
            yield lambda amount: self._bars.advance(task, amount)
        finally:
            self._bars.remove_task(task)
            if not self._bars.tasks:
                self._bars.stop()

    def note(self, message: str) -> None:
        self._bars.console.print(
            harmless(message), markup=False, highlight=False, emoji=False, soft_wrap=True
        )


def progress() -> Progress:
    """Return the kind of progress that suits where standard error goes."""
    return BarProgress() if sys.stderr.isatty() else LogProgress()


def open_workspace(workers: int | None = None, cluster: str | None = None) -> Workspace:
    """Return the current workspace, for a `with` block."""
    from relgraph.workspace import Workspace

    return Workspace(progress=progress(), workers=workers, cluster=cluster)
