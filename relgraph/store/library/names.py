"""The names in the stored facts, each with its entity and the keys that link it to others."""

import json
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

import msgspec

from relgraph.errors import DamagedLibrary
from relgraph.extraction.entities.joining import Entity, Name
from relgraph.store.library.database import Library

AMONG = "IN (SELECT value FROM json_each(?))"


class Use(NamedTuple):
    name: Name
    is_required: bool  # the filler of an optional role is no entity
    own: tuple[str, ...]
    wanted: tuple[str, ...]


class Row(NamedTuple):
    id: int
    use: Use
    entity: Entity | None


_USE, _ENTITY = msgspec.json.Decoder(Use), msgspec.json.Decoder(Entity | None)


def changed_documents(library: Library) -> set[str]:
    return {id for (id,) in library.sql.execute("SELECT document FROM changed")}


def mark_changed(library: Library, document_ids: Iterable[str]) -> None:
    library.sql.executemany("INSERT OR IGNORE INTO changed VALUES (?)", zip(document_ids))


def clear_changed(library: Library) -> None:
    library.sql.execute("DELETE FROM changed")


def names_of(library: Library, document_id: str) -> Iterator[Row]:
    return _rows(library, "document = ?", document_id)


def documents_naming(library: Library, entities: Iterable[Entity]) -> set[str]:
    query = f"SELECT document FROM names WHERE entity {AMONG}"
    return {id for (id,) in library.sql.execute(query, (json.dumps([*map(_text, entities)]),))}


def linked_names(library: Library, own: Collection[str], wanted: Collection[str]) -> Iterator[Row]:
    """Yield the names that have or want one of `own`, or have one of `wanted`."""
    having = f"SELECT name FROM name_keys WHERE key {AMONG}"
    condition = f"id IN ({having} UNION {having} AND is_own)"
    return _rows(library, condition, json.dumps(list(own)), json.dumps(list(wanted)))


def clear_names(library: Library) -> None:
    library.sql.execute("DELETE FROM names")
    library.sql.execute("DELETE FROM name_keys")


def remove_names(library: Library, rows: Iterable[Row]) -> None:
    for id, use, _ in rows:
        library.sql.execute("DELETE FROM names WHERE id = ?", (id,))
        query = "DELETE FROM name_keys WHERE key = ? AND is_own = ? AND name = ?"
        library.sql.executemany(query, _keys(id, use))


def add_names(library: Library, uses: Iterable[tuple[Use, Entity | None]]) -> None:
    [last] = library.sql.execute("SELECT coalesce(max(id), 0) FROM names").fetchone()
    rows = [Row(id, *each) for id, each in enumerate(uses, last + 1)]
    library.sql.executemany(
        "INSERT INTO names VALUES (?, ?, ?, ?)",
        ((id, use.name.document, _text(use), _text(entity)) for id, use, entity in rows),
    )
    keys = sorted(key for id, use, _ in rows for key in _keys(id, use))
    library.sql.executemany("INSERT INTO name_keys VALUES (?, ?, ?)", keys)


def _keys(id: int, use: Use) -> list[tuple[str, bool, int]]:
    return [*((key, True, id) for key in use.own), *((key, False, id) for key in use.wanted)]


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _rows(library: Library, condition: str, *parameters: object) -> Iterator[Row]:
    query = f"SELECT id, use, entity FROM names WHERE {condition}"
    try:
        for id, use, entity in library.sql.execute(query, parameters).fetchall():
            yield Row(id, _USE.decode(use), _ENTITY.decode(entity))
    except msgspec.DecodeError as error:
        raise DamagedLibrary("the index of names") from error
