"""Documents from text files, folders, JSON Lines and CSV, each also gzipped."""

import filecmp
import os
import re
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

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


class CorpusFile(NamedTuple):
    path: Path
    source: str
    id: str | None  # of a text file; a table or JSON Lines has its own ids


def source_of(path: Path | str) -> str:
    """Return the name under which a workspace remembers a file: its full path."""
    return _whole_characters(str(Path(path).resolve()))


def read_corpus(paths: Iterable[Path], progress: Progress = SILENT) -> Iterator[Document]:
    """Yield the documents in files and folders, one at a time."""
    return read_files(corpus_files(paths, progress), progress)


def corpus_files(
    paths: Iterable[Path],
    progress: Progress = SILENT,
    is_ours: Callable[[Path], bool] | None = None,
) -> list[CorpusFile]:
    """List the files to read, each once. Those that are passed over are named in a note.

    `is_ours` tells which files and folders belong to relgraph, and so are no documents.
    """
    paths, ours = [Path(path) for path in paths], []

    def is_wanted(path: Path) -> bool:
        if is_ours and is_ours(path):
            ours.append(str(path))
            return False
        return True

    files: dict[str, CorpusFile] = {}
    for path in paths:
        for file in _files_in(path, is_wanted, progress):
            files.setdefault(file.source, file)
    if ours:
        progress.note(f"Passed over relgraph's own files and inputs: {some(ours, len(ours))}.")
    if not files:
        raise _no_documents(paths)
    return list(files.values())


def with_distinct_ids(files: list[CorpusFile]) -> list[CorpusFile]:
    """Put more of their folders into the ids of different text files that have the same."""
    sharing = defaultdict(list)
    for file in files:
        sharing[file.id].append(file)
    longer: dict[CorpusFile, str] = {}
    for id, group in sharing.items():
        if id and not all(filecmp.cmp(group[0].path, each.path, False) for each in group[1:]):
            for ids in zip(*map(longer_ids, group), strict=False):
                if len(set(ids)) == len(ids) and sharing.keys().isdisjoint(ids):
                    longer |= dict(zip(group, ids, strict=True))
                    break
    return [file._replace(id=longer.get(file, file.id)) for file in files]


def longer_ids(file: CorpusFile) -> Iterator[str]:
    """Yield a text file's id with one more folder in front each time, and last its full path."""
    parts = Path(os.path.abspath(file.path)).parts
    for length in range(len(Path(file.id or "").parts) + 1, len(parts)):
        yield _whole_characters("/".join(parts[-length:]))
    yield file.source


def read_files(files: list[CorpusFile], progress: Progress = SILENT) -> Iterator[Document]:
    """An id that comes again with the same text is read once; with other text it is an error."""
    found_any = False
    with closing(_SeenIds()) as seen:
        for file in with_distinct_ids(files):
            for line, given_id, text in _entries(file):
                check_document_size(len(text), file.path, line)
                document = Document(
                    _whole_characters(given_id), _whole_characters(text), file.source
                )
                if seen.add(document, file.path, line):
                    found_any = True
                    yield document
        if seen.repeats:
            repeated = some(seen.repeated, seen.repeats)
            progress.note(f"Duplicate ids with the same text were read once: {repeated}.")
    if not found_any:
        raise _no_documents(file.path for file in files)


def _no_documents(paths: Iterable[Path]) -> RelgraphError:
    return RelgraphError(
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


def _files_in(
    path: Path, is_wanted: Callable[[Path], bool], progress: Progress
) -> list[CorpusFile]:
    try:
        path.stat()
        if not path.is_dir():
            return [_corpus_file(path, path.name)] if is_wanted(path) else []
        inside = list(_walk(path, frozenset(), is_wanted))
    except OSError as error:
        raise unreadable(Path(error.filename or path), error) from error
    folder = Path(Path(os.path.abspath(path)).name)
    if others := [str(file) for file in inside if not _is_corpus_file(file)]:
        progress.note(
            f"Passed over files that are hidden or not .txt, .md, .jsonl or .csv: "
            f"{some(others, len(others))}. To read one as text, give its own path."
        )
    return [
        _corpus_file(file, (folder / file.relative_to(path)).as_posix())
        for file in filter(_is_corpus_file, inside)
    ]


def _corpus_file(path: Path, name: str) -> CorpusFile:
    has_ids = _suffix(path) in JSON_SUFFIXES | TABLE_SUFFIXES
    return CorpusFile(path, source_of(path), None if has_ids else _whole_characters(name))


def _walk(
    folder: Path, above: frozenset[Path], is_wanted: Callable[[Path], bool]
) -> Iterator[Path]:
    if (real := folder.resolve()) in above:  # a link back to a folder that is being read
        return
    for path in filter(is_wanted, sorted(folder.iterdir())):
        if path.is_dir() and not path.name.startswith("."):
            yield from _walk(path, above | {real}, is_wanted)
        else:
            yield path


def _is_corpus_file(path: Path) -> bool:
    suffix = _suffix(path)
    known = suffix in TEXT_SUFFIXES | JSON_SUFFIXES | TABLE_SUFFIXES or suffix[1:].isdigit()
    return known and not path.name.startswith(".") and path.is_file()


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _entries(file: CorpusFile) -> Iterable[Entry]:
    if file.id is not None:
        return [(None, file.id, read_text(file.path))]
    if _suffix(file.path) in JSON_SUFFIXES:
        lines = read_fields(file.path)
        return ((line.line, line.document_id("id"), line.get("text", str)) for line in lines)
    rows = read_table(file.path, ("id", "text"))
    return ((row.line, row.require("id"), row.cells["text"]) for row in rows)


def _whole_characters(text: str) -> str:
    """Replace half an emoji, which JSON can write and nothing can store. Offsets stay the same."""
    return text if text.isascii() else LONE_SURROGATE.sub("\ufffd", text)


def some(names: list[str], total: int) -> str:
    """Name the first few of `total` things."""
    shown = ", ".join(names[:NAMES_IN_A_NOTE])
    return shown if total <= NAMES_IN_A_NOTE else f"{shown} and {total - NAMES_IN_A_NOTE:,} more"
