"""The user's own list of things, from a table."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from unicodedata import normalize

from relgraph import limits
from relgraph.errors import InputError
from relgraph.loaders.table import Row, column_key, read_table
from relgraph.records import ListedEntity

COLUMNS = ("id", "name", "type", "aliases", "alias")


def read_entities(path: Path) -> list[ListedEntity]:
    """Return the entities. Rows with the same id and name add to its aliases."""
    entities: dict[str, tuple[ListedEntity, int]] = {}
    for row in read_table(path, ("id", "name"), COLUMNS[2:]):
        id, (name, *aliases) = row.require("id"), _names(row)
        if max(len(id), len(name)) > limits.MAX_INDEXED_CHARS:
            raise row.error(f"has an id or a name of over {limits.MAX_INDEXED_CHARS:,} characters")
        entity = ListedEntity(id, name, row.get("type"), (), row.further(*COLUMNS))
        first, line = entities.get(id, (entity, row.line))
        if first.name != name:
            problem = f"the id {id!r} is {name!r} here but {first.name!r} on line {line}"
            raise row.error(f"{problem}; give each its own id, or put one name under aliases")
        entities[id] = replace(first, aliases=(*first.aliases, *aliases)), line
    return [entity for entity, _ in entities.values()]


def read_names(path: Path, kind: str) -> list[str]:
    """Return the names and aliases in a table, less the rows whose `type` is another."""
    names: dict[str, None] = {}
    for row in read_table(path, ("name",), ("type", "aliases"), may_be_one_column=True):
        if column_key(normalize("NFKC", row.get("type") or kind)) == column_key(kind):
            names |= dict.fromkeys(_names(row))
    if not names:
        raise InputError(path, None, f"has no name of the type {kind}; add rows under the header")
    return list(names)


def _names(row: Row) -> Iterator[str]:
    written = [row.require("name"), *re.split(r"[|;\n]", row.get("aliases") or row.get("alias"))]
    return (normalize("NFC", " ".join(name.split())) for name in written if name.strip())
