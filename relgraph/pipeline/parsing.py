"""Parse each document once."""

from collections.abc import Iterator

from relgraph.store.library import documents
from relgraph.text.parsing.batches import by_size
from relgraph.text.parsing.parse import ParsedText, parse_texts
from relgraph.text.parsing.parsers import parser_version
from relgraph.workspace import Workspace

Batch = list[tuple[str, str]]  # ids and texts


def parse_new_documents(workspace: Workspace, parser: str) -> None:
    library, version = workspace.library, parser_version(parser)
    if not (total := documents.count_unparsed(library, version)):
        return
    batches = by_size(documents.unparsed(library, version), lambda each: len(each[1]))
    with workspace.progress.task("Parsing", total) as advance:
        for parses in workspace.workers.map(_parse, batches, parser):
            documents.save_parses(library, version, parses)
            advance(len(parses))


def parsed_corpus(workspace: Workspace, parser: str, after: int = 0) -> Iterator[ParsedText]:
    """Return the documents after a serial with their parses. Missing ones are made at once."""
    parse_new_documents(workspace, parser)
    return documents.parsed_documents(workspace.library, after)


def _parse(parser: str, batch: Batch) -> list[tuple[str, bytes]]:
    ids, texts = zip(*batch, strict=True)
    return list(zip(ids, parse_texts(texts, parser), strict=True))
