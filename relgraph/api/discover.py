"""Draft the relations that a text holds."""

import heapq
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from relgraph.api.relations import OWN_EDGE_TYPES
from relgraph.discovery.drafting import Draft, draft_relations
from relgraph.discovery.grouping import FEWEST_SENTENCES, group_rules
from relgraph.discovery.typed_rules import TypedRule, Use, count_rules
from relgraph.errors import RelgraphError
from relgraph.loaders.documents.entry import Reading
from relgraph.loaders.documents.tables import is_dataframe
from relgraph.outputs.kinds import RELATIONS
from relgraph.outputs.marking import marked
from relgraph.outputs.writing import check_output, output_stream
from relgraph.pipeline.inputs.corpus_files import Corpus, checked_paths, documents_in
from relgraph.pipeline.settings import Settings, current_settings
from relgraph.records import Document, lot
from relgraph.store.library import documents
from relgraph.text.parsing.parsers import ACCURATE, fetch_parser
from relgraph.text.prose import Prose
from relgraph.workspace import Workspace

# How much is read. The fast parser gets through several times as much in the same time.
ACCURATE_CHARS, FAST_CHARS = 480_000, 3_000_000
_PIECE_CHARS = 20_000  # of a long document

_HEADING = """\
# Relations drafted by `relgraph discover`. Delete those that you do not need, since each takes time
# to learn, and reword the rest. A count is of the sentences that say so, in the text that was read.
"""


def discover(
    workspace: Workspace,
    corpus: Corpus = (),
    *,
    out: Path | str | None = None,
    parser: str | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
) -> list[Draft]:
    """Return up to 30 relations that a corpus often states, or else the workspace's documents.

    `out` gets them as a relations file. Nothing is loaded into the workspace.
    """
    check_output(out, RELATIONS, checked_paths(corpus))
    progress = workspace.progress
    settings = current_settings(workspace) if workspace.exists else Settings()
    parser = settings.updated(parser=parser).parser
    reading = Reading(columns or {}, encoding, progress)
    is_given = is_dataframe(corpus) or corpus
    found = documents_in(corpus, reading, [out]) if is_given else _stored(workspace)
    sample, total = _sample(found, ACCURATE_CHARS if parser == ACCURATE else FAST_CHARS)
    if not total:
        raise RelgraphError("There is no text to read. Name a file, or a folder of them.")
    if (size := sum(len(document.text) for document in sample)) < total:
        progress.note(f"Reading a sample: {size:,} of {total:,} characters.")
    fetch_parser(parser, progress)
    uses: dict[TypedRule, list[Use]] = defaultdict(list)
    with progress.task("Finding rules", size) as advance:
        for chars, rules in count_rules(sample, parser, workspace.workers):
            for rule, its in rules.items():
                uses[rule] += its
            advance(chars)
    drafts = draft_relations(group_rules(uses, workspace.answers, progress), parser, OWN_EDGE_TYPES)
    if not drafts:
        raise RelgraphError(
            f"No wording joins two names in {FEWEST_SENTENCES} sentences. Give more text, or "
            "describe a relation yourself."
        )
    if out:
        with output_stream(out, RELATIONS) as stream:
            stream.write("\n".join([_HEADING, *map(_as_toml, drafts)]))
    return drafts


def _stored(workspace: Workspace) -> Iterable[Document]:
    return documents.all_documents(workspace.library) if workspace.exists else ()


def _sample(corpus: Iterable[Document], limit: int) -> tuple[list[Document], int]:
    """Draw pieces by lot, up to `limit` characters. Also return the size of the corpus."""
    drawn: list[tuple[float, int, Document]] = []
    held = total = 0
    for number, piece in enumerate(piece for each in corpus for piece in _pieces(each)):
        heapq.heappush(drawn, (lot(piece.text), number, piece))
        held, total = held + len(piece.text), total + len(piece.text)
        while held > limit:
            held -= len(heapq.heappop(drawn)[2].text)
    return [piece for _, _, piece in sorted(drawn, key=lambda entry: entry[1])], total


def _pieces(document: Document) -> Iterator[Document]:
    text = Prose.of(document).text
    for start in range(0, len(text), _PIECE_CHARS):
        yield Document(document.id, text[start : start + _PIECE_CHARS])


def _as_toml(draft: Draft) -> str:
    relation = draft.relation
    roles = ", ".join(f'{role} = "{kind}"' for role, kind in relation.roles.items())
    examples = ("".join(filter(str.isprintable, marked(each))) for each in draft.examples)
    lines = [
        f"[{relation.name if relation.name.isascii() else json.dumps(relation.name)}]",
        f"roles = {{ {roles} }}",
        f"says = {json.dumps(relation.says, ensure_ascii=False)}",
        *["symmetric = true"] * relation.symmetric,
        f"# count: {draft.count}",
        *(f"# example: {example}" for example in examples),
    ]
    return "\n".join(lines) + "\n"
