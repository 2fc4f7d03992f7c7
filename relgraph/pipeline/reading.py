"""The ways in which a caller may give a corpus."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from relgraph.loaders.corpus import read_corpus
from relgraph.loaders.textfile import unreadable
from relgraph.progress import Progress
from relgraph.records import Document

Corpus = Path | str | Iterable[Path | str | Document]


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


def documents_in(corpus: Corpus, progress: Progress) -> Iterator[Document]:
    """Yield the records as they are, then the documents in the files and folders."""
    paths = []
    for item in [corpus] if isinstance(corpus, Path | str) else corpus:
        if isinstance(item, Document):
            yield item
        else:
            paths.append(Path(item))
    if paths:
        yield from read_corpus(paths, progress)
