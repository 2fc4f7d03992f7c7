"""Errors that users can act on. The command line prints them as one line, with no traceback."""

from collections.abc import Collection
from pathlib import Path


class RelgraphError(Exception):
    """Something went wrong; the message gives the cause and the remedy."""


class InputError(RelgraphError):
    """A file cannot be used as it is."""

    def __init__(self, path: Path | str, line: int | None, problem: str) -> None:
        super().__init__(path, line, problem)
        self.path, self.line, self.problem = path, line, problem

    def __str__(self) -> str:
        place = f"{self.path}, line {self.line}" if self.line else str(self.path)
        return f"{place}: {self.problem}"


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
