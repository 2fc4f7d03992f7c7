"""Documents from text files, folders, JSON Lines and CSV, each also gzipped."""

import os
import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from relgraph.errors import InputError, RelgraphError
from relgraph.loaders.fields import read_fields
from relgraph.loaders.table import read_table
from relgraph.loaders.textfile import check_document_size, read_text, unreadable
from relgraph.progress import SILENT, Progress
from relgraph.records import Document, digest

JSON_SUFFIXES = {".jsonl", ".ndjson", ".json"}
TABLE_SUFFIXES = {".csv", ".tsv"}
TEXT_SUFFIXES = {"", ".txt", ".text", ".md", ".markdown", ".rst"}
LONE_SURROGATE = re.compile("[\ud800-\udfff]")
NAMES_IN_A_NOTE = 5

Entry = tuple[int | None, str, str]  # line, id and text


def read_corpus(paths: Iterable[Path], progress: Progress = SILENT) -> Iterator[Document]:
    """Yield the documents in files and folders, one at a time.

    A document's source is the full path of its file. An id that comes again with the same text is
    read once; with other text it is an error. Files that are passed over are named in a note.
    """
    paths = [Path(path) for path in paths]
    files = [found for path in paths for found in _corpus_files(path, progress)]
    found_any = False
    with closing(_SeenIds()) as seen:
        for file, name in files:
            source = _whole_characters(str(file.resolve()))
            for line, given_id, text in _entries(file, name):
                check_document_size(len(text), file, line)
                document = Document(_whole_characters(given_id), _whole_characters(text), source)
                if seen.add(document, file, line):
                    found_any = True
                    yield document
        if seen.repeats:
            repeated = _some(seen.repeated, seen.repeats)
            progress.note(f"Duplicate ids with the same text were read once: {repeated}.")
    if not found_any:
        raise RelgraphError(
            f"No documents in {', '.join(map(str, paths))}; give text files, folders of them, "
            "or JSON Lines or CSV with id and text."
        )


class _SeenIds:
    """Ids met so far, in a temporary file so that memory stays level on any corpus."""

    def __init__(self) -> None:
        self.database = sqlite3.connect("", check_same_thread=False)
        self.database.execute("CREATE TABLE seen (id PRIMARY KEY, text, place) WITHOUT ROWID")
        self.repeated: list[str] = []
        self.repeats = 0

    def add(self, document: Document, file: Path, line: int | None) -> bool:
        """Return whether the document is new."""
        text = digest(document.text)
        row = (document.id, text, f"{document.source}, line {line}" if line else document.source)
        if self.database.execute("INSERT OR IGNORE INTO seen VALUES (?, ?, ?)", row).rowcount:
            return True
        first_text, place = self.database.execute(
            "SELECT text, place FROM seen WHERE id = ?", (document.id,)
        ).fetchone()
        if text != first_text:
            problem = f"duplicate id {document.id!r}, which has other text in {place}"
            raise InputError(file, line, f"{problem}; give each document its own id")
        self.repeats += 1
        self.repeated = [*self.repeated, document.id][:NAMES_IN_A_NOTE]
        return False

    def close(self) -> None:
        self.database.close()


def _corpus_files(path: Path, progress: Progress) -> list[tuple[Path, str]]:
    """Return the files to read, each with the id that it has if it is a text file."""
    try:
        path.stat()
        if not path.is_dir():
            return [(path, path.name)]
        inside = list(_walk(path, frozenset()))
    except OSError as error:
        raise unreadable(Path(error.filename or path), error) from error
    folder = Path(Path(os.path.abspath(path)).name)
    if others := [str(file) for file in inside if not _is_corpus_file(file)]:
        progress.note(
            f"Passed over files that are hidden or not .txt, .md, .jsonl or .csv: "
            f"{_some(others, len(others))}. To read one as text, give its own path."
        )
    return [
        (file, (folder / file.relative_to(path)).as_posix())
        for file in filter(_is_corpus_file, inside)
    ]


def _walk(folder: Path, above: frozenset[Path]) -> Iterator[Path]:
    if (real := folder.resolve()) in above:  # a link back to a folder that is being read
        return
    for path in sorted(folder.iterdir()):
        if path.is_dir() and not path.name.startswith("."):
            yield from _walk(path, above | {real})
        else:
            yield path


def _is_corpus_file(path: Path) -> bool:
    suffix = _suffix(path)
    known = suffix in TEXT_SUFFIXES | JSON_SUFFIXES | TABLE_SUFFIXES or suffix[1:].isdigit()
    return known and not path.name.startswith(".") and path.is_file()


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _entries(path: Path, name: str) -> Iterable[Entry]:
    if _suffix(path) in JSON_SUFFIXES:
        lines = read_fields(path)
        return ((line.line, line.document_id("id"), line.get("text", str)) for line in lines)
    if _suffix(path) in TABLE_SUFFIXES:
        rows = read_table(path, ("id", "text"))
        return ((row.line, row.require("id"), row.cells["text"]) for row in rows)
    return [(None, name, read_text(path))]


def _whole_characters(text: str) -> str:
    """Replace half an emoji, which JSON can write and nothing can store. Offsets stay the same."""
    return text if text.isascii() else LONE_SURROGATE.sub("\ufffd", text)


def _some(names: list[str], total: int) -> str:
    shown = ", ".join(names[:NAMES_IN_A_NOTE])
    return shown if total <= NAMES_IN_A_NOTE else f"{shown} and {total - NAMES_IN_A_NOTE:,} more"
