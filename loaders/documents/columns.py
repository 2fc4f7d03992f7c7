"""Which column of a table has a document's text, id, title, date and link."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from relgraph.errors import InputError, UnreadableFile
from relgraph.loaders.documents.entry import Entry, Reading
from relgraph.loaders.documents.metadata import plain_value
from relgraph.loaders.table import column_key

# By purpose, in ranks: a lower rank counts only where the table has no name of a higher one.
USUAL_NAMES = {
    "text": (
        "text",
        "body content contents fulltext articletext bodytext maintext articlebody plaintext",
        "article story message transcript sentence passage",
        "abstract summary description comment notes",
    ),
    "id": ("id", "docid", "documentid", "articleid", "uuid", "uid"),
    "title": ("title", "headline", "subject", "heading"),
    "date": (
        *("date", "published", "publishedat", "publishedon", "publisheddate", "publishdate"),
        *("pubdate", "publicationdate", "datepublished", "sent", "datetime", "timestamp"),
    ),
    "url": ("url", "link", "permalink", "href", "weburl", "sourceurl"),
}
COLUMNS_IN_A_MESSAGE = 30

type Record = tuple[int | None, Mapping[str, Any]]  # a line's number, and its cells by heading


def text_columns(headings: Iterable[str], reading: Reading) -> list[str]:
    """Return the headings that may be of the text. More than one is ambiguous."""
    return _matching(tuple(headings), "text", reading.columns.get("text"))


def header_among(rows: Sequence[list[str]], reading: Reading) -> list[str] | None:
    """Return the first row that names a text column. A lone "Story" may be a title above it."""
    headers = [row for row in rows if text_columns(row, reading)]
    return min(headers, key=lambda row: sum(map(bool, row)) < 2, default=None)


def entries_of(path: Path, records: Iterable[Record], reading: Reading) -> Iterator[Entry]:
    """Read each record as a document. A table that fails at its first is no table of documents."""
    has_ids = None
    for number, (line, cells) in enumerate(records, 1):
        item = "" if line or number == 1 else f"item {number} "  # an array may be on one line
        error = UnreadableFile if has_ids is None else InputError
        try:
            columns = _columns(tuple(cells), tuple(reading.columns.items()), has_ids is None)
        except LookupError as missing:
            raise error(path, line, item + missing.args[0]) from None
        if has_ids is None:
            has_ids = "id" in columns
        text, id = cells[columns["text"]], plain_value(cells.get(columns.get("id", "id")))
        if not isinstance(text := "" if text is None else text, str):
            problem = f'{item}needs "{columns["text"]}", a string'
            raise InputError(path, line, f"{problem}; fill it in or remove the row")
        if (has_ids or id is not None) and (type(id) not in (str, int) or not str(id).strip()):
            problem = f'needs "{columns.get("id", "id")}", a string or a whole number that names'
            raise InputError(
                path, line, f"{item}{problem} the document; fill it in or remove the row"
            )
        metadata = {use: cells[name] for use, name in columns.items() if use not in ("id", "text")}
        used = {*columns.values(), *metadata}
        metadata |= {name: value for name, value in cells.items() if name not in used}
        if isinstance(metadata.get("metadata"), dict):  # as `export texts` and others write it
            metadata = metadata.pop("metadata") | metadata
        yield Entry(text, metadata, None if id is None else str(id), line)


@lru_cache(maxsize=256)
def _columns(
    headings: tuple[str, ...], named: tuple[tuple[str, str], ...], is_first: bool
) -> dict[str, str]:
    """Return the heading for each purpose. Later lines of JSON may lack some of the first's."""
    given, columns = dict(named), dict[str, str]()
    for purpose in USUAL_NAMES:
        found = _matching(headings, purpose, given.get(purpose))
        if len(found) > 1 and purpose == "text":
            raise LookupError(
                f"the text may be in {' or '.join(found)}. {_remedy(headings, purpose)}"
            )
        if not found and (purpose == "text" or (purpose in given and is_first)):
            raise LookupError(_missing(headings, purpose, given.get(purpose)))
        if found and (purpose in given or found[0] != columns.get("text")):
            columns[purpose] = found[0]
    return columns


def _matching(headings: tuple[str, ...], purpose: str, given: str | None) -> list[str]:
    ranks = [[column_key(given)]] if given else map(str.split, USUAL_NAMES[purpose])
    for names in ranks:
        if found := [heading for heading in headings if column_key(heading) in names]:
            return [heading for heading in found if heading == (given or purpose)] or found
    return []


def no_column(headings: Sequence[str], reading: Reading) -> str:
    return _missing(headings, "text", reading.columns.get("text"))


def _missing(headings: Sequence[str], purpose: str, given: str | None) -> str:
    wanted = f"called {given!r}" if given else 'called "text", "body" or the like'
    return f"has no column {wanted}. {_remedy(headings, purpose)}"


def _remedy(headings: Sequence[str], purpose: str) -> str:
    names = [heading.strip()[:60] for heading in headings if heading.strip()]
    listed = ", ".join(names[:COLUMNS_IN_A_MESSAGE]) or "none"
    return f"Its columns are: {listed}. Name the right one with --column {purpose}=NAME"
