"""Documents from files and folders, each with an id of its own."""

import filecmp
import os
import re
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from itertools import batched, chain
from pathlib import Path
from typing import NamedTuple

from relgraph.dates import ISO_DATE
from relgraph.errors import InputError, RelgraphError, UnreadableFile
from relgraph.loaders.documents.entry import Entry, Reading
from relgraph.loaders.documents.formats import PLAIN, format_of
from relgraph.loaders.documents.metadata import plain_metadata
from relgraph.loaders.textfile import check_document_size, unreadable
from relgraph.progress import SILENT, Progress
from relgraph.records import Document, digest
from relgraph.workers import Workers

LONE_SURROGATE = re.compile("[\ud800-\udfff]")
NAMES_IN_A_NOTE = 5
FILES_A_BATCH = 32

ROW_MARK = "#"  # between a file's id and the number of a row that has no id


class CorpusFile(NamedTuple):
    path: Path
    source: str
    id: str  # of its document, or what those of its rows start with
    is_named: bool = True  # by the user, and not just found in a folder
    reading: Reading = Reading()

    @property
    def has_rows(self) -> bool:
        return (format_of(self.path) or PLAIN).has_rows

    @property
    def is_slow_to_read(self) -> bool:
        return not self.has_rows and (format_of(self.path) or PLAIN) is not PLAIN


type Numbered = tuple[int | None, Document]  # with its line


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
    """Put more of their folders into the ids of different files that have the same."""
    sharing = defaultdict(list)
    for file in files:
        sharing[file.id].append(file)
    longer: dict[str, str] = {}
    for group in sharing.values():
        if not all(filecmp.cmp(group[0].path, each.path, False) for each in group[1:]):
            for ids in zip(*map(longer_ids, group), strict=False):
                if len(set(ids)) == len(ids) and sharing.keys().isdisjoint(ids):
                    longer |= {file.source: id for file, id in zip(group, ids, strict=True)}
                    break
    return [file._replace(id=longer.get(file.source, file.id)) for file in files]


def longer_ids(file: CorpusFile) -> Iterator[str]:
    """Yield a file's id with one more folder in front each time, and last its full path."""
    parts = Path(os.path.abspath(file.path)).parts
    for length in range(len(Path(file.id).parts) + 1, len(parts)):
        yield _whole_characters("/".join(parts[-length:]))
    yield file.source


def read_files(
    files: list[CorpusFile],
    progress: Progress = SILENT,
    on_read: Callable[[CorpusFile], object] = lambda file: None,
    workers: Workers | None = None,
) -> Iterator[Document]:
    """An id that comes again with the same text is read once; with other text it is an error.

    `on_read` is told of each file that was read to its end.
    """
    found_any = False
    files = with_distinct_ids(files)
    with closing(_SeenIds()) as seen:
        for file, read in zip(files, _read_ahead(files, workers), strict=True):
            try:
                for line, document in read or file_documents(file):
                    if seen.add(document, file.path, line):
                        found_any = True
                        yield document
            except UnreadableFile as error:
                if file.is_named:
                    raise
                progress.note(f"Passed over {error}.")
            else:
                on_read(file)
        if seen.repeats:
            repeated = some(seen.repeated, seen.repeats)
            progress.note(f"Duplicate ids with the same text were read once: {repeated}.")
    if not found_any:
        raise _no_documents(file.path for file in files)


def _read_ahead(files: list[CorpusFile], workers: Workers | None) -> Iterator[list[Numbered]]:
    """For each file, its documents if a worker could read them, and else none."""
    slow = [file for file in files if file.is_slow_to_read]
    if not (workers and workers.are_several and len(slow) > FILES_A_BATCH):
        return ([] for _ in files)
    portable = (
        (file._replace(path=file.path.absolute(), reading=replace(file.reading, progress=SILENT)))
        for file in slow
    )
    stamped = ((file, _version(file.path)) for file in portable)
    batches = batched(stamped, FILES_A_BATCH, strict=False)
    read = chain.from_iterable(workers.map(_read_shared, batches))
    return (next(read) if file.is_slow_to_read else [] for file in files)


def _read_shared(_: None, files: Iterable[tuple[CorpusFile, object]]) -> list[list[Numbered]]:
    """A file that is not the same here, or that has anything to report, is left to the command."""

    def read(file: CorpusFile, version: object) -> list[Numbered]:
        with suppress(RelgraphError):
            if version and _version(file.path) == version:
                reading = replace(file.reading, progress=(notes := _Notes()))
                documents = list(file_documents(file._replace(reading=reading)))
                return [] if notes.has_any else documents
        return []

    return [read(*each) for each in files]


class _Notes(Progress):
    has_any = False

    def note(self, message: str) -> None:
        self.has_any = True


def _version(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        return (status := path.stat()).st_size, status.st_mtime_ns
    return None


def file_documents(file: CorpusFile) -> Iterator[Numbered]:
    """Yield a file's documents, each with its line."""
    entries = (format_of(file.path) or PLAIN).read(file.path, file.reading)
    has_rows, is_noted = file.has_rows, False
    for number, entry in enumerate(entries, 1):
        check_document_size(len(entry.text), file.path, entry.line)
        id = entry.id or (f"{file.id}{ROW_MARK}{number}" if has_rows else file.id)
        document = as_document(entry, id, file.source)
        if not is_noted and (day := document.metadata.get("date")) and not ISO_DATE.fullmatch(day):
            is_noted = True
            file.reading.progress.note(
                f"{file.path}: the date {day!r} has no one reading, so such dates do not resolve "
                '"yesterday" and its like. Write them as 2020-03-04.'
            )
        yield entry.line, document


def as_document(entry: Entry, id: str, source: str) -> Document:
    text, metadata = _whole_characters(entry.text), plain_metadata(entry.metadata)
    return Document(_whole_characters(id), text, source, metadata, entry.markup)


def _no_documents(paths: Iterable[Path]) -> RelgraphError:
    return RelgraphError(
        f"No documents in {', '.join(map(str, paths))}; give text, PDF, Word, web or mail "
        "files, folders of them, or tables with a column for the text."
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
            return [_corpus_file(path, path.name, is_named=True)] if is_wanted(path) else []
        inside = list(_walk(path, frozenset(), is_wanted))
    except OSError as error:
        raise unreadable(Path(error.filename or path), error) from error
    folder = Path(Path(os.path.abspath(path)).name)
    if others := [str(file) for file in inside if not _is_corpus_file(file)]:
        progress.note(
            f"Passed over files that are hidden or of no known format: "
            f"{some(others, len(others))}. If one is plain text, give its own path."
        )
    return [
        _corpus_file(file, (folder / file.relative_to(path)).as_posix(), is_named=False)
        for file in filter(_is_corpus_file, inside)
    ]


def _corpus_file(path: Path, name: str, is_named: bool) -> CorpusFile:
    return CorpusFile(path, source_of(path), _whole_characters(name), is_named)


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
    is_hidden = path.name.startswith((".", "~$"))  # Office's mark of a file that is open
    return bool(format_of(path)) and not is_hidden and path.is_file()


def _whole_characters(text: str) -> str:
    """Replace half an emoji, which JSON can write and nothing can store. Offsets stay the same."""
    return text if text.isascii() else LONE_SURROGATE.sub("\ufffd", text)


def some(names: list[str], total: int) -> str:
    """Name the first few of `total` things."""
    shown = ", ".join(names[:NAMES_IN_A_NOTE])
    return shown if total <= NAMES_IN_A_NOTE else f"{shown} and {total - NAMES_IN_A_NOTE:,} more"
