"""Look up entities, facts and documents."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from relgraph.cypher import LARGEST_INDEX
from relgraph.errors import NotFound, RelgraphError, check_choice
from relgraph.pipeline.graph_facts import upgrade_graph_facts
from relgraph.pipeline.inputs.relations import relations_for
from relgraph.records import Example, Metadata
from relgraph.store.graph import entities, findings
from relgraph.store.graph.entities import GraphEntity
from relgraph.store.graph.findings import FactPage, GraphFact
from relgraph.store.library import documents
from relgraph.text.prose import Prose
from relgraph.workspace import Workspace

Status = Literal["all", "stated", "unstated", "unjudged", "judged", "accepted", "rejected"]
Order = Literal["surest", "doubtful", "uncertain", "first", "second", "standing"]

PLACES_A_FACT = 2
PASSAGE_CHARS = 12_000


@dataclass(frozen=True)
class Passage:
    """A part of a document as it is read, with the facts that it states."""

    document: str
    metadata: Metadata
    pieces: list[str | tuple[int, Example]]  # plain text, and evidence with its offset
    facts: list[GraphFact]
    earlier: int | None  # the offsets of the parts before and after it
    later: int | None


def find_entities(workspace: Workspace, text: str, limit: int = 25) -> list[GraphEntity]:
    """Return the entities whose names hold all of these words, those with most facts first."""
    return entities.search_entities(workspace.graph, text, limit)


def get_entity(workspace: Workspace, id: str) -> GraphEntity:
    if entity := entities.read_entity(workspace.graph, id):
        return entity
    raise NotFound(
        "No entity has that id. It may have been joined to another; search for its name."
    )


def get_fact(workspace: Workspace, id: str, places: int = 200) -> GraphFact:
    if found := findings.describe_facts(workspace.graph, [id], places):
        return found[0]
    raise NotFound("No fact has that id. A fact's id changes with its entities; search for those.")


def fact_ids(
    workspace: Workspace,
    relation: str | None = None,
    *,
    entity: str | None = None,
    rule: str | None = None,
    text: str = "",
    status: str = "all",
    order: str = "surest",
    offset: int = 0,
    limit: int = LARGEST_INDEX,
) -> tuple[list[str], int]:
    """As `list_facts`, but just the ids and the total."""
    check_choice("status", status, get_args(Status))
    check_choice("order", order, get_args(Order))
    names = [each.name for each in relations_for(workspace, relation)]
    if entity and rule:
        raise RelgraphError("Ask for the facts of an entity or of a rule, and not both.")
    upgrade_graph_facts(workspace)
    start = f"entity:{entity}" if entity else f"rule:{rule}" if rule else None
    page = {"order": order, "offset": offset, "limit": min(limit, LARGEST_INDEX - offset)}
    return findings.list_fact_ids(workspace.graph, names, start, text, status, **page)


def list_facts(
    workspace: Workspace, relation: str | None = None, *, limit: int = 50, **choice: Any
) -> FactPage:
    """Return a page of facts, and how many there are.

    `entity` and `rule` are ids, and `text` has words of the entities' names. The `status` "all"
    leaves out the rejected facts, and "unstated" has those that are only planned or denied.
    """
    ids, total = fact_ids(workspace, relation, limit=limit, **choice)
    return FactPage(findings.describe_facts(workspace.graph, ids, PLACES_A_FACT), total)


def read_passage(workspace: Workspace, document_id: str, around: int = 0) -> Passage:
    """Return the text around one of a document's offsets."""
    if not (document := documents.find_document(workspace.library, document_id)):
        raise NotFound(f"No document has the id {document_id!r}.")
    prose = Prose.of(document)
    size = len(prose.text)

    def position(offset: int) -> int:
        return bisect_left(range(size), offset, key=prose.offset)

    start = max(min(position(around) - PASSAGE_CHARS // 2, size - PASSAGE_CHARS), 0)
    end = min(start + PASSAGE_CHARS, size)
    facts = findings.facts_in(workspace.graph, document_id, prose.offset(start), prose.offset(end))
    sentences: dict[int, Example] = {}
    for evidence in (each for fact in facts for each in fact.evidence):
        if evidence.example.document == document_id:
            held = sentences.setdefault(evidence.start, replace(evidence.example, spans={}))
            for role, span in evidence.example.spans.items():
                if span not in held.spans.values():  # two facts may have the same role
                    held.spans[role + " " * len(held.spans)] = span
    pieces: list[str | tuple[int, Example]] = []
    done = start
    for at, example in sorted(sentences.items()):
        if done <= (first := position(at)) < end and prose.text.startswith(example.sentence, first):
            pieces += [prose.text[done:first], (at, example)]
            done = first + len(example.sentence)
    earlier = prose.offset(max(start - PASSAGE_CHARS // 2, 0)) if start else None
    later = prose.offset(min(end + PASSAGE_CHARS // 2, size - 1)) if end < size else None
    return Passage(
        document_id, document.metadata, [*pieces, prose.text[done:end]], facts, earlier, later
    )
