"""Read facts back from the graph."""

from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import NamedTuple

from relgraph.cypher import LARGEST_INDEX
from relgraph.records import Example, Factuality, Metadata
from relgraph.store.graph.connection import Graph, Row
from relgraph.store.graph.facts import CAPTION_JOINT, document_key

# For each status, the parameters `asserted`, `unjudged` and `verdicts` of facts/matching.cypher.
STATUSES = {
    "all": ([True, False], True, ["reject"]),
    "stated": ([True], True, []),
    "unstated": ([False], True, ["reject"]),
    "unjudged": ([True], True, ["accept"]),
    "judged": ([True, False], False, ["accept", "reject"]),
    "accepted": ([True, False], False, ["accept"]),
    "rejected": ([False], False, ["reject"]),
}


class FactCounts(NamedTuple):
    facts: int = 0
    asserted: int = 0


@dataclass(frozen=True)
class Evidence:
    example: Example
    factuality: Factuality
    confidence: float
    rule: str  # its text
    rule_ids: list[str]
    ended: bool = False
    start: int = 0  # of the sentence, in its document
    further: dict[str, str] = field(default_factory=dict)  # the fillers of the optional roles
    metadata: Metadata = field(default_factory=dict)  # the title, date, url and page


@dataclass(frozen=True)
class GraphFact:
    id: str
    relation: str
    entities: dict[str, str]  # names by role
    confidence: float
    asserted: bool
    evidence: list[Evidence]  # the asserted first, and of those the surest
    verdict: str | None = None
    entity_ids: dict[str, str] = field(default_factory=dict)  # by role
    places: int = 0  # where it is stated, of which `evidence` may have only the first


class FactPage(NamedTuple):
    facts: list[GraphFact]
    total: int


def count_facts(graph: Graph) -> dict[str, FactCounts]:
    return {row.pop("relation"): FactCounts(**row) for row in graph.read("facts/count")}


def find_facts(
    graph: Graph, limit: int, *, relation: str | None = None, names: Sequence[str] = ()
) -> list[GraphFact]:
    """Return the surest facts that have, for each of `names`, an entity whose name holds it."""
    rows = graph.read("facts/find", limit=limit, relation=relation, names=list(names))
    return describe_facts(graph, [row["id"] for row in rows])


def describe_facts(graph: Graph, ids: Sequence[str], most: int = LARGEST_INDEX) -> list[GraphFact]:
    """Return facts in this order, each with up to `most` places where it is stated."""
    rows = {row["id"]: row for row in graph.read("facts/describe", ids=list(ids), most=most)}
    return [_fact(rows[id]) for id in ids if id in rows and rows[id]["evidence"]]


def list_fact_ids(
    graph: Graph,
    relations: list[str],
    start: str | None,
    text: str,
    status: str,
    **page: object,
) -> tuple[list[str], int]:
    """Return the ids of a page of facts, and how many match. `start` is the key of a node."""
    asserted, unjudged, verdicts = STATUSES[status]
    choice: Row = {"relations": relations, "start": start, "words": text.lower().split()}
    choice |= {"asserted": asserted, "unjudged": unjudged, "verdicts": verdicts}
    with ThreadPoolExecutor(1) as beside:  # each goes through all of a relation's facts
        counted = beside.submit(graph.read, "facts/count_matching", **choice)
        [listed] = graph.read("facts/list", joint=CAPTION_JOINT, **choice, **page)
    return listed["ids"], counted.result()[0]["total"]


def facts_with_verdict_key(graph: Graph, key: str) -> list[GraphFact]:
    return describe_facts(
        graph, [row["id"] for row in graph.read("facts/with_verdict_key", key=key)]
    )


def facts_in(graph: Graph, document: str, start: int, end: int) -> list[GraphFact]:
    """Return the facts whose sentences start in a part of a document."""
    rows = graph.read("facts/in_document", key=document_key(document), start=start, end=end)
    return describe_facts(graph, list(dict.fromkeys(row["id"] for row in rows)))


def graph_nodes(graph: Graph, parts: Collection[str], relations: Collection[str]) -> Iterator[list]:
    """Yield each node's key, labels, properties and outgoing edges, in the order of the keys."""
    for row in graph.read("facts/export_nodes", parts=list(parts), relations=list(relations)):
        yield from row["nodes"]


def _fact(row: Row) -> GraphFact:
    things = {role: thing for role, *thing in row["arguments"]}
    roles = [role for role in row["evidence"][0][0]["roles"] if role in things]
    return GraphFact(
        id=row["id"],
        relation=row["relation"],
        entities={role: things[role][0] for role in roles},
        confidence=row["confidence"],
        asserted=row["asserted"],
        evidence=[_evidence(roles, *each) for each in row["evidence"]],
        verdict=row["verdict"],
        entity_ids={role: things[role][1] for role in roles},
        places=row["places"],
    )


def _evidence(
    required: list[str],
    edge: Row,
    sentence: str,
    offset: int,
    page: object,
    document: str,
    *about: object,
) -> Evidence:
    # Release 0.1 kept only the offsets into the document.
    starts, ends = (
        edge.get(f"{name}_in_sentence") or [each - offset for each in edge[name]]
        for name in ("starts", "ends")
    )
    spans = dict(zip(edge["roles"], zip(starts, ends, strict=True), strict=True))
    fields = zip(("title", "date", "url", "page"), (*about, page), strict=True)
    return Evidence(
        example=Example(document, sentence, spans, ()),
        factuality=edge["factuality"],
        confidence=edge["confidence"],
        rule=edge["rule"],
        rule_ids=edge["rule_ids"],
        ended=edge.get("ended") is True,
        start=offset,
        further={
            r: edge[r] if isinstance(edge.get(r), str) else sentence[slice(*spans[r])]
            for r in spans
            if r not in required
        },
        metadata={name: str(value) for name, value in fields if value is not None},
    )
