"""How the library tells its caller what it is doing."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")


class Progress:
    """Hears of work and says nothing. The command line's subclass draws bars."""

    @contextmanager
    def task(
        self, description: str, total: float | None = None
    ) -> Iterator[Callable[[float], None]]:
        """Yield a function to call with each amount of work done."""
        yield lambda amount: None

    def track(
        self, items: Iterable[Item], description: str, total: float | None = None
    ) -> Iterator[Item]:
        """Yield the items, as a task of which each is one unit."""
        with self.task(description, total) as advance:
            for item in items:
                yield item
                advance(1)

    def note(self, message: str) -> None:
        """Pass on something that the user should know."""


SILENT = Progress()
