"""The ways in which a caller may give a corpus."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from relgraph.loaders.corpus import CorpusFile, as_document, corpus_files, read_files
from relgraph.loaders.documents.entry import Reading
from relgraph.loaders.documents.metadata import plain_metadata
from relgraph.loaders.documents.tables import is_dataframe, read_dataframe
from relgraph.loaders.textfile import unreadable
from relgraph.outputs.kinds import is_output
from relgraph.records import Document, digest
from relgraph.resources.downloads import cache_dir
from relgraph.workers import Workers
from relgraph.workspace import is_workspace_part

Corpus = Path | str | Iterable[Path | str | Document]  # or a DataFrame


def checked_paths(corpus: Corpus) -> list[Path]:
    """Return the paths that a corpus lists, and fail before any work if one is not there."""
    items = corpus if isinstance(corpus, list | tuple) else [corpus]  # an iterator is read once
    paths = [Path(item) for item in items if isinstance(item, Path | str)]
    for path in paths:
        try:
            path.stat()
        except OSError as error:
            raise unreadable(path, error) from error
    return paths


def documents_in(
    corpus: Corpus,
    reading: Reading,
    others: Iterable[Path | str | None] = (),
    adjust: Callable[[list[CorpusFile]], list[CorpusFile]] = list,
    on_read: Callable[[CorpusFile], object] = lambda file: None,
    workers: Workers | None = None,
) -> Iterator[Document]:
    """Yield the records as they are, then the documents in the files and folders.

    No workspace's files are read, no output of relgraph's, and none of the `others`.
    `adjust` may give the files other ids.
    """
    paths, progress = [], reading.progress
    items: Iterable[Any] = (
        [corpus] if isinstance(corpus, Path | str) or is_dataframe(corpus) else corpus
    )
    for item in items:
        if isinstance(item, Document):
            yield replace(item, metadata=plain_metadata(item.metadata)) if item.metadata else item
        elif is_dataframe(item):
            # A row's number would be the same in the next DataFrame.
            for entry in read_dataframe(item, reading):
                yield as_document(entry, entry.id or digest(entry.text), "DataFrame")
        else:
            paths.append(Path(item))
    if not paths:
        return
    excluded = {Path(each).resolve() for each in (*others, cache_dir()) if each}
    names = {path.name for path in excluded}  # resolving every path would be slow

    def is_ours(path: Path) -> bool:
        is_excluded = path.name in names and path.resolve() in excluded
        return is_excluded or is_workspace_part(path) or is_output(path)

    files = [file._replace(reading=reading) for file in corpus_files(paths, progress, is_ours)]
    yield from read_files(adjust(files), progress, on_read, workers)
