"""The corpus and its parses."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import starmap
from typing import Any

from relgraph.errors import InputError
from relgraph.limits import MAX_INDEXED_CHARS
from relgraph.records import Document, Edit, Metadata, digest
from relgraph.store.library.codec import decode, encode
from relgraph.store.library.database import Library
from relgraph.text.prose import Prose

COLUMNS = "id, text, source, metadata, markup"
UNPARSED = "NOT EXISTS (SELECT 1 FROM parses WHERE document = id AND parser = :parser)"
ROUGH = "EXISTS (SELECT 1 FROM parses WHERE document = id AND is_rough)"


@dataclass
class Totals:
    """The corpus's running totals, so that no check has to read the documents."""

    documents: int = 0
    characters: int = 0
    changed: int = 0  # all characters ever added, replaced or forgotten
    checksum: int = 0  # the same for the same documents, in whatever order they came


@dataclass
class Loaded:
    """What became of the documents that were read."""

    added: int = 0
    replaced: int = 0
    unchanged: int = 0

    def __str__(self) -> str:
        return f"{self.added:,} new, {self.replaced:,} replaced, {self.unchanged:,} unchanged"


def corpus_totals(library: Library) -> Totals:
    return library.get("corpus", "", Totals) or Totals()


def add_documents(library: Library, documents: Iterable[Document], replace: bool) -> Loaded:
    """Store all the documents, or none if one is refused."""
    loaded = Loaded()
    with library.transaction():
        totals = corpus_totals(library)
        for document in documents:
            if len(document.id) > MAX_INDEXED_CHARS:
                problem = (
                    f"the id {document.id[:40]!r}... has over {MAX_INDEXED_CHARS:,} characters"
                )
                raise InputError(document.source, None, f"{problem}; shorten it")
            stamp, (metadata, markup) = digest(document.text), _encoded(document)
            query = "SELECT source, stamp, metadata, markup FROM documents WHERE id = ?"
            stored = library.sql.execute(query, (document.id,)).fetchone()
            source, old_stamp, *details = stored or ("", "")
            if old_stamp and _has_moved(source, document.source, stamp == old_stamp):
                _move(library, document.id, document.source, totals)
                source = document.source
            may_replace = replace or source == document.source
            if stamp == old_stamp and may_replace and details != [metadata, markup]:
                loaded.replaced += 1
                _renew(library, document, keeps_parse=details[1] == markup)
                continue
            if stamp == old_stamp:
                loaded.unchanged += 1
                continue
            if not old_stamp:
                loaded.added += 1
            elif may_replace:
                loaded.replaced += 1
                _delete(library, document.id, totals)
            else:
                problem = (
                    f"the id {document.id!r} is already loaded with other text, from {source}; "
                    "give it another id, or pass --replace. Nothing was loaded"
                )
                raise InputError(document.source, None, problem)
            row = (document.id, document.source, stamp, document.text, metadata, markup)
            library.sql.execute("INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)
            _count(totals, document, 1)
        if totals != corpus_totals(library):
            library.put("corpus", "", totals)
    return loaded


def delete_documents(library: Library, ids: Iterable[str]) -> None:
    """Delete documents with their parses, their facts and the examples taken from them."""
    with library.transaction():
        totals = corpus_totals(library)
        for document_id in ids:
            _delete(library, document_id, totals)
        library.put("corpus", "", totals)


def move_documents(library: Library, sources: Mapping[str, str]) -> None:
    """Give documents, by id, other sources. That counts as no change of the text."""
    with library.transaction():
        totals = corpus_totals(library)
        for document_id, source in sources.items():
            _move(library, document_id, source, totals)
        library.put("corpus", "", totals)


def recount(library: Library) -> None:
    """Work out the totals again."""
    totals = Totals()
    for row in library.sql.execute("SELECT id, text, source FROM documents"):
        _count(totals, Document(*row), 1)
    library.put("corpus", "", totals)


def find_document(library: Library, document_id: str) -> Document | None:
    query = f"SELECT {COLUMNS} FROM documents WHERE id = ?"
    row = library.sql.execute(query, (document_id,)).fetchone()
    return row and _document(*row)


def all_documents(library: Library) -> Iterator[Document]:
    return starmap(_document, library.sql.execute(f"SELECT {COLUMNS} FROM documents ORDER BY id"))


def any_document_has(library: Library, texts: Iterable[str]) -> bool:
    """Tell whether one document holds all these texts, in any letter case."""
    patterns = [f"%{text}%" for text in texts]
    query = f"SELECT 1 FROM documents WHERE {' AND '.join('text LIKE ?' for _ in patterns)}"
    return bool(library.sql.execute(query, patterns).fetchone())


def document_sources(library: Library) -> Iterator[tuple[str, str]]:
    """Yield each document's id and source, in the order of the ids."""
    return library.sql.execute("SELECT id, source FROM documents ORDER BY id")


def document_details(library: Library, document_id: str) -> tuple[str, Metadata] | None:
    """Return a document's source and metadata."""
    query = "SELECT source, metadata FROM documents WHERE id = ?"
    row = library.sql.execute(query, (document_id,)).fetchone()
    return row and (row[0], _metadata(document_id, row[1]))


def text_of(library: Library, document_id: str) -> str:
    row = library.sql.execute("SELECT text FROM documents WHERE id = ?", (document_id,)).fetchone()
    return row[0] if row else ""


def text_stamp(library: Library, document_id: str) -> str | None:
    row = library.sql.execute("SELECT stamp FROM documents WHERE id = ?", (document_id,)).fetchone()
    return row and row[0]


def last_serial(library: Library) -> int:
    return library.sql.execute("SELECT coalesce(max(serial), 0) FROM documents").fetchone()[0]


def count_after(library: Library, serial: int) -> int:
    query = "SELECT count(*) FROM documents WHERE serial > ?"
    return library.sql.execute(query, (serial,)).fetchone()[0]


def count_unparsed(library: Library, parser: str) -> int:
    query = f"SELECT count(*) FROM documents WHERE {UNPARSED}"
    return library.sql.execute(query, {"parser": parser}).fetchone()[0]


def count_rough(library: Library, after: int) -> int:
    query = f"SELECT count(*) FROM documents WHERE serial > ? AND {ROUGH}"
    return library.sql.execute(query, (after,)).fetchone()[0]


def unparsed(library: Library, parser: str) -> Iterator[tuple[Document, bytes | None]]:
    return _one_by_one(library, "NULL", UNPARSED, {"serial": 0, "parser": parser})


def roughly_parsed(library: Library, after: int) -> Iterator[tuple[Document, bytes | None]]:
    """Yield the documents of which the fast parser read a part in place of the accurate one."""
    parse = "(SELECT parse FROM parses WHERE document = id)"
    return _one_by_one(library, parse, ROUGH, {"serial": after})


def _one_by_one(
    library: Library, parse: str, condition: str, parameters: dict[str, object]
) -> Iterator[tuple[Document, bytes | None]]:
    """No cursor stays open, so parses can be committed meanwhile."""
    query = (
        f"SELECT serial, {parse}, {COLUMNS} FROM documents WHERE serial > :serial AND {condition} "
        "ORDER BY serial LIMIT 1"
    )
    while rows := library.sql.execute(query, parameters).fetchall():
        [(parameters["serial"], blob, *document)] = rows
        yield _document(*document), blob


def save_parses(library: Library, parser: str, parses: Iterable[tuple[str, bytes, bool]]) -> None:
    """Each is a document's id, its parse, and whether any of that is rough."""
    rows = [(document_id, parser, *parse) for document_id, *parse in parses]
    with library.transaction():
        library.sql.executemany("INSERT OR REPLACE INTO parses VALUES (?, ?, ?, ?)", rows)


def parsed_documents(library: Library, after: int = 0) -> Iterator[tuple[Prose, bytes]]:
    """Yield the documents after a serial, in an order that does not depend on how they came."""
    query = (
        f"SELECT parse, {COLUMNS} FROM documents CROSS JOIN parses ON document = id "
        "WHERE serial > ? ORDER BY id"
    )
    for parse, *document in library.sql.execute(query, (after,)):
        yield Prose.of(_document(*document)), parse


def _document(
    id: str, text: str, source: str, metadata: str | None, markup: str | None
) -> Document:
    edits = decode(markup, tuple[Edit, ...], f"the markup of {id}") if markup else ()
    return Document(id, text, source, _metadata(id, metadata), edits)


def _metadata(id: str, stored: str | None) -> Metadata:
    return decode(stored, dict[str, Any], f"the metadata of {id}") if stored else {}


def _encoded(document: Document) -> list[str | None]:
    return [encode(each) if each else None for each in (document.metadata, document.markup)]


def _renew(library: Library, document: Document, keeps_parse: bool) -> None:
    """Give the same text other details, and a new serial so that its facts are extracted again."""
    run, id = library.sql.execute, document.id
    run("UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = 'documents'")
    serial = "(SELECT seq FROM sqlite_sequence WHERE name = 'documents')"
    changes = f"serial = {serial}, metadata = ?, markup = ?"
    run(f"UPDATE documents SET {changes} WHERE id = ?", (*_encoded(document), id))
    for table in ("facts", *["parses"] * (not keeps_parse)):
        run(f"DELETE FROM {table} WHERE document = ?", (id,))


def _delete(library: Library, document_id: str, totals: Totals) -> None:
    if document := find_document(library, document_id):
        library.sql.execute("DELETE FROM documents WHERE id = ?", (document_id,))
        _count(totals, document, -1)


def _has_moved(old: str, new: str, has_same_text: bool) -> bool:
    """Tell whether a file that is gone has turned up elsewhere, or under another name."""
    is_alike = has_same_text or os.path.basename(old) == os.path.basename(new)
    return old != new and is_alike and os.path.isabs(old) and not os.path.exists(old)


def _move(library: Library, document_id: str, source: str, totals: Totals) -> None:
    if document := find_document(library, document_id):
        library.sql.execute("UPDATE documents SET source = ? WHERE id = ?", (source, document_id))
        totals.checksum ^= _checksum(document) ^ _checksum(
            Document(document_id, document.text, source)
        )


def _checksum(document: Document) -> int:
    return int(digest(document.id, document.source, document.text), 16)


def _count(totals: Totals, document: Document, sign: int) -> None:
    totals.documents += sign
    totals.characters += sign * len(document.text)
    totals.changed += len(document.text)
    totals.checksum ^= _checksum(document)
