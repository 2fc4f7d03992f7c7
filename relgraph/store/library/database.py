"""The workspace's SQLite file."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from relgraph.errors import DamagedLibrary, RelgraphError, check_version
from relgraph.records import digest
from relgraph.store.library.codec import decode, encode

FORMAT_VERSION = 3

# Which entity each name is, and the documents for which that, or the graph, may be out of date.
ENTITY_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS names ("
    "id INTEGER PRIMARY KEY, document TEXT, use TEXT, entity TEXT)",
    "CREATE INDEX IF NOT EXISTS names_by_document ON names (document)",
    "CREATE TABLE IF NOT EXISTS name_keys (key TEXT, is_own INTEGER, name INTEGER, "
    "PRIMARY KEY (key, is_own, name)) WITHOUT ROWID",
    "CREATE TABLE IF NOT EXISTS changed (document TEXT PRIMARY KEY) WITHOUT ROWID",
    *(
        f"CREATE TRIGGER IF NOT EXISTS {table}_{event} AFTER {event} ON {table} "
        f"BEGIN INSERT OR IGNORE INTO changed VALUES ({row}.{column}); END"
        for table, column in (("documents", "id"), ("facts", "document"))
        for event, row in (("insert", "new"), ("update", "new"), ("delete", "old"))
    ),
)

# All that quotes a document goes with it. A replaced document gets a new, higher serial, so
# "the documents after serial N" is all that is new.
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS records (
    kind TEXT, name TEXT, stamp TEXT, value TEXT, PRIMARY KEY (kind, name));
CREATE TABLE IF NOT EXISTS documents (
    serial INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT UNIQUE, source TEXT, stamp TEXT, text TEXT,
    metadata TEXT, markup TEXT);
CREATE TABLE IF NOT EXISTS parses (
    document TEXT PRIMARY KEY REFERENCES documents (id) ON DELETE CASCADE, parser TEXT, parse BLOB,
    is_rough INTEGER DEFAULT 0);
CREATE TABLE IF NOT EXISTS facts (
    document TEXT REFERENCES documents (id) ON DELETE CASCADE, relation TEXT, fact TEXT);
CREATE INDEX IF NOT EXISTS facts_by_document ON facts (document);
CREATE TABLE IF NOT EXISTS examples (
    relation TEXT, kind TEXT, rule TEXT, use TEXT, document TEXT, example TEXT);
CREATE INDEX IF NOT EXISTS examples_by_rule ON examples (relation, kind, use);
CREATE INDEX IF NOT EXISTS examples_by_document ON examples (document);
CREATE TRIGGER IF NOT EXISTS forget_examples AFTER DELETE ON documents
    BEGIN DELETE FROM examples WHERE document = old.id; END;
{";".join(ENTITY_SCHEMA)};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


def read_record(row: Sequence[Any], shape: Any) -> Any:
    kind, name, stamp, value = row
    what = f"the record {f'{kind} {name}'.strip()!r}"
    if not isinstance(value, str) or digest(value) != stamp:
        raise DamagedLibrary(what)
    return decode(value, shape, what)


class Library:
    """Tables for what grows with the corpus, and named records for everything else."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.sql = sqlite3.connect(path, timeout=60, isolation_level=None)
        [version] = self.sql.execute("PRAGMA user_version").fetchone()
        try:
            check_version(str(path), version, FORMAT_VERSION)
        except RelgraphError:
            self.close()
            raise
        for setting in ("foreign_keys = ON", "secure_delete = ON", "synchronous = NORMAL"):
            self.sql.execute(f"PRAGMA {setting}")
        if not version:
            self.sql.execute("PRAGMA journal_mode = WAL")  # readers need not wait for a long run
            self.sql.executescript(SCHEMA)
        self.needs_migration = 0 < version < FORMAT_VERSION

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Keep all of the block's changes or none. An inner block joins the outer one."""
        if self.sql.in_transaction:
            yield
            return
        self.sql.execute("BEGIN IMMEDIATE")
        with self.sql:
            yield

    @contextmanager
    def snapshot(self) -> Iterator[Library]:
        """Yield the library as it now is, to read while anyone writes."""
        with closing(Library(self.path)) as other:
            other.sql.execute("BEGIN")
            yield other

    def put(self, kind: str, name: str, value: object) -> None:
        text = encode(value)
        row = (kind, name, digest(text), text)
        self.sql.execute("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)", row)

    def get(self, kind: str, name: str, shape: Any) -> Any:
        """Return a record as a `shape`, or None."""
        query = "SELECT kind, name, stamp, value FROM records WHERE kind = ? AND name = ?"
        row = self.sql.execute(query, (kind, name)).fetchone()
        return row and read_record(row, shape)

    def all(self, kind: str, shape: Any) -> dict[str, Any]:
        """Return the records of a kind by name, the one written last at the end."""
        query = "SELECT kind, name, stamp, value FROM records WHERE kind = ? ORDER BY rowid"
        return {row[1]: read_record(row, shape) for row in self.sql.execute(query, (kind,))}

    def stamps(self, kind: str) -> list[str]:
        """Return digests of the records of a kind, without reading them."""
        query = "SELECT stamp FROM records WHERE kind = ? ORDER BY stamp"
        return [stamp for (stamp,) in self.sql.execute(query, (kind,))]

    def drop(self, kind: str, name: str | None = None) -> None:
        """Delete one record, or all of a kind."""
        query = "DELETE FROM records WHERE kind = ? AND name = coalesce(?, name)"
        self.sql.execute(query, (kind, name))

    def erase_log(self) -> None:
        """Empty the write-ahead log, which may still hold deleted text."""
        self.sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self.sql.close()
