"""Parse each sentence once.

The accurate parser reads a sample of the corpus, which is all of a small one. The fast parser reads
the rest, and a later step has those sentences read again in which it may find something.
"""

from collections.abc import Iterator
from functools import partial

from relgraph.records import Document
from relgraph.rules.pattern import Pattern
from relgraph.rules.ruleset import RuleSet
from relgraph.store.library import documents, inputs
from relgraph.text.parsing.batches import by_size
from relgraph.text.parsing.drafts import Choice, Draft, is_in_sample, read, sample_share
from relgraph.text.parsing.parse import ParsedText, pack
from relgraph.text.parsing.parsers import fetch_parser, parser_version
from relgraph.text.prose import Prose
from relgraph.workspace import Workspace

type Stored = tuple[Document, bytes | None]


def parse_new_documents(workspace: Workspace, parser: str) -> None:
    library, version = workspace.library, parser_version(parser)
    if total := documents.count_unparsed(library, version):
        _parse(workspace, parser, documents.unparsed(library, version), total, _nothing)


def parsed_for_learning(
    workspace: Workspace, parser: str, patterns: list[Pattern]
) -> Iterator[ParsedText]:
    from relgraph.extraction.triggers import Triggers

    return _parsed(workspace, parser, Triggers(patterns).among_rough, 0)


def parsed_for_rules(
    workspace: Workspace, ruleset: RuleSet, after: int = 0
) -> Iterator[ParsedText]:
    """Return the documents after a serial, read well enough for these rules."""
    from relgraph.extraction.extractor import Extractor

    return _parsed(workspace, ruleset.parser, Extractor(ruleset).worth_reading, after)


def sampled_share(workspace: Workspace) -> float:
    library = workspace.library
    return sample_share(documents.corpus_totals(library).characters, len(inputs.relations(library)))


def _parsed(workspace: Workspace, parser: str, choose: Choice, after: int) -> Iterator[ParsedText]:
    library = workspace.library
    parse_new_documents(workspace, parser)
    if total := documents.count_rough(library, after):
        _parse(workspace, parser, documents.roughly_parsed(library, after), total, choose)
    return documents.parsed_documents(library, after)


def _parse(
    workspace: Workspace, parser: str, stored: Iterator[Stored], total: int, choose: Choice
) -> None:
    library, version = workspace.library, parser_version(parser)
    fetch_parser(parser, workspace.progress)
    job = parser, sampled_share(workspace), choose
    batches = by_size(stored, lambda each: len(each[0].text))
    with workspace.progress.task("Parsing", total) as advance:
        for count, parses in workspace.workers.map(_parse_batch, batches, job):
            documents.save_parses(library, version, parses)
            advance(count)


def _parse_batch(
    job: tuple[str, float, Choice], batch: list[Stored]
) -> tuple[int, list[tuple[str, bytes, bool]]]:
    """Return how many documents there were, and the parses that have changed."""
    parser, share, choose = job
    drafts = [Draft.of(Prose.of(document), blob) for document, blob in batch]
    before = [blob and draft.rough() for draft, (_, blob) in zip(drafts, batch, strict=True)]
    read(drafts, partial(_sample, share), parser)
    read(drafts, Draft.unread, parser, roughly=True)
    read(drafts, choose, parser)
    changed = (draft for draft, rough in zip(drafts, before, strict=True) if draft.rough() != rough)
    return len(batch), [
        (each.document.id, pack(each.parsed[n] for n in sorted(each.parsed)), bool(each.rough()))
        for each in changed
    ]


def _sample(share: float, draft: Draft) -> list[int]:
    waiting = (*draft.unread(), *draft.rough())
    return [number for number in waiting if is_in_sample(draft.text(number), share)]


def _nothing(draft: Draft) -> list[int]:
    return []
