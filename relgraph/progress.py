"""How the library tells its caller what it is doing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Progress:
    """Hears of work and says nothing. The command line's subclass draws bars."""

    @contextmanager
    def task(
        self, description: str, total: float | None = None
    ) -> Iterator[Callable[[float], None]]:
        """Yield a function to call with each amount of work done."""
        yield lambda amount: None

    def note(self, message: str) -> None:
        """Pass on something that the user should know."""


SILENT = Progress()
