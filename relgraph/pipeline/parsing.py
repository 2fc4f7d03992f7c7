"""Parse each document once."""

from collections.abc import Iterable, Iterator

from relgraph.library import documents
from relgraph.records import Document
from relgraph.text.parse import parse_texts, parser_version
from relgraph.workspace import Workspace

BATCH_CHARS = 60_000  # a few seconds of work, so that little is lost to a crash

Batch = list[tuple[str, str]]  # ids and texts


def parse_new_documents(workspace: Workspace, parser: str) -> None:
    library, version = workspace.library, parser_version(parser)
    if not (total := documents.count_unparsed(library, version)):
        return
    batches = _batches(documents.unparsed(library, version))
    with workspace.progress.task("Parsing", total) as advance:
        for parses in workspace.workers.map(_parse, batches, parser):
            documents.save_parses(library, version, parses)
            advance(len(parses))


def parsed_corpus(workspace: Workspace) -> Iterator[tuple[Document, bytes]]:
    """Yield each loaded document with its stored parse."""
    return documents.parsed_documents(workspace.library)


def _parse(parser: str, batch: Batch) -> list[tuple[str, bytes]]:
    ids, texts = zip(*batch, strict=True)
    return list(zip(ids, parse_texts(texts, parser), strict=True))


def _batches(texts: Iterable[tuple[str, str]]) -> Iterator[Batch]:
    batch: Batch = []
    size = 0
    for document_id, text in texts:
        batch.append((document_id, text))
        size += len(text) + 1
        if size >= BATCH_CHARS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
