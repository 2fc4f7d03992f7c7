"""Changes that the library has, and that the facts and the graph have yet to follow."""

from collections.abc import Iterable
from typing import Literal

from relgraph.store.library.database import Library

Change = Literal["verdicts", "forget"]


def begin(library: Library, change: Change, names: Iterable[str] = ()) -> None:
    """Call it in the transaction that makes the change. `names` says what was changed."""
    library.put("unfinished", change, sorted({*changes(library).get(change, ()), *names}))


def changes(library: Library) -> dict[str, list[str]]:
    return library.all("unfinished", list[str])


def finish(library: Library, change: Change) -> None:
    if change in changes(library):
        library.drop("unfinished", change)
