"""Errors that users can act on. The command line prints them as one line, with no traceback."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path


class RelgraphError(Exception):
    """Something went wrong; the message gives the cause and the remedy."""


class NotFound(RelgraphError):
    """Nothing has the id that was asked for."""


class InputError(RelgraphError):
    """A file cannot be used as it is."""

    def __init__(self, path: Path | str, line: int | None, problem: str) -> None:
        super().__init__(path, line, problem)
        self.path, self.line, self.problem = path, line, problem

    def __str__(self) -> str:
        place = f"{self.path}, line {self.line}" if self.line else str(self.path)
        return f"{place}: {self.problem}"


class UnreadableFile(InputError):
    """A file has no documents to give. In a folder, it is named and passed over."""


class InputErrors:
    """Gathers the errors of a file, so that one edit can mend them all."""

    def __init__(self) -> None:
        self._errors: list[InputError] = []

    def add(self, error: InputError) -> None:
        self._errors.append(error)

    @contextmanager
    def collecting(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.add(error)

    def raise_any(self) -> None:
        """Raise the first error, with each further one on a line of its own."""
        if self._errors:
            first, *rest = sorted(
                self._errors, key=lambda error: (str(error.path), error.line or 0)
            )
            raise InputError(first.path, first.line, "\n".join([first.problem, *map(str, rest)]))


class DamagedLibrary(RelgraphError):
    """Something in the workspace's library cannot be read. The argument says what."""

    def __str__(self) -> str:
        return (
            f"The workspace's library.sqlite is damaged: {self.args[0]} cannot be read. "
            "Run `relgraph db repair`, or restore a backup."
        )


def check_choice(option: str, value: str, known: Collection[str]) -> None:
    if value not in known:
        raise RelgraphError(f"Unknown {option} {value!r}. Choose from: {', '.join(known)}.")


def check_version(what: str, version: float, newest: int) -> None:
    """Refuse something that a later relgraph wrote."""
    if version > newest:
        raise RelgraphError(
            f"{what} has format version {version}, and this relgraph reads up to {newest}. "
            "Upgrade relgraph."
        )
