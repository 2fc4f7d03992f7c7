"""The ways in which a caller may give a corpus."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from relgraph.loaders.corpus import CorpusFile, corpus_files, read_files
from relgraph.loaders.textfile import unreadable
from relgraph.outputs.kinds import is_output
from relgraph.progress import Progress
from relgraph.records import Document
from relgraph.resources.downloads import cache_dir
from relgraph.workspace import is_workspace_part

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


def documents_in(
    corpus: Corpus,
    progress: Progress,
    others: Iterable[Path | str | None] = (),
    adjust: Callable[[list[CorpusFile]], list[CorpusFile]] = list,
) -> Iterator[Document]:
    """Yield the records as they are, then the documents in the files and folders.

    No workspace's files are read, no output of relgraph's, and none of the `others`.
    `adjust` may give the files other ids.
    """
    paths = []
    for item in [corpus] if isinstance(corpus, Path | str) else corpus:
        if isinstance(item, Document):
            yield item
        else:
            paths.append(Path(item))
    if not paths:
        return
    excluded = {Path(each).resolve() for each in (*others, cache_dir()) if each}
    names = {path.name for path in excluded}  # resolving every path would be slow

    def is_ours(path: Path) -> bool:
        is_excluded = path.name in names and path.resolve() in excluded
        return is_excluded or is_workspace_part(path) or is_output(path)

    yield from read_files(adjust(corpus_files(paths, progress, is_ours)), progress)
