"""Digests of the outputs written on this machine, by which a later edit shows.

The ledger is in the cache folder. Without it, an output is judged by its form alone.
"""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from relgraph.records import digest
from relgraph.resources.downloads import cache_dir

SCHEMA = """
CREATE TABLE IF NOT EXISTS outputs (content, kind, place, PRIMARY KEY (content, kind, place));
CREATE INDEX IF NOT EXISTS outputs_by_place ON outputs (place);
"""


class History(NamedTuple):
    kinds: list[str]  # of the outputs that had exactly this content
    was_written: bool  # whether any output went to this path


def record(draft: Path, path: Path, kind: str) -> None:
    """Note that `draft` is about to become `path`."""
    row = (_content(draft), kind, _place(path))
    with suppress(OSError, sqlite3.Error), _ledger() as ledger, ledger:
        ledger.execute("INSERT OR IGNORE INTO outputs VALUES (?, ?, ?)", row)


def history(path: Path) -> History:
    content = _content(path)
    with suppress(OSError, sqlite3.Error), _ledger() as ledger:
        kinds = ledger.execute("SELECT kind FROM outputs WHERE content = ?", (content,))
        placed = ledger.execute("SELECT 1 FROM outputs WHERE place = ?", (_place(path),))
        return History([kind for (kind,) in kinds], bool(placed.fetchone()))
    return History([], False)


@contextmanager
def _ledger() -> Iterator[sqlite3.Connection]:
    cache_dir().mkdir(mode=0o700, parents=True, exist_ok=True)
    with closing(sqlite3.connect(cache_dir() / "outputs.sqlite", timeout=10)) as ledger:
        ledger.executescript(SCHEMA)
        yield ledger


def _content(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _place(path: Path) -> str:
    return digest(str(path.resolve()))
