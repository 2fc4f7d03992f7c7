"""Read facts back from the graph."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from relgraph.records import Example, Factuality
from relgraph.store.graph.connection import Graph, Row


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


@dataclass(frozen=True)
class GraphFact:
    id: str
    relation: str
    entities: dict[str, str]  # names by role
    confidence: float
    asserted: bool
    evidence: list[Evidence]  # the surest first


def count_facts(graph: Graph) -> dict[str, FactCounts]:
    return {row.pop("relation"): FactCounts(**row) for row in graph.read("facts/count")}


def find_facts(
    graph: Graph,
    limit: int,
    *,
    id: str | None = None,
    relation: str | None = None,
    names: Sequence[str] = (),
) -> list[GraphFact]:
    """Return the surest facts that have, for each of `names`, an entity whose name holds it."""
    rows = graph.read("facts/find", limit=limit, id=id, relation=relation, names=list(names))
    return [_fact(row) for row in rows if row["evidence"]]


def graph_nodes(graph: Graph, parts: Collection[str], relations: Collection[str]) -> Iterator[list]:
    """Yield each node's key, labels, properties and outgoing edges, in the order of the keys."""
    for row in graph.read("facts/export_nodes", parts=list(parts), relations=list(relations)):
        yield from row["nodes"]


def _fact(row: Row) -> GraphFact:
    names = dict(row["arguments"])
    entities = {role: names[role] for role in row["evidence"][0]["roles"] if role in names}
    evidence = [_evidence(each) for each in row["evidence"]]
    return GraphFact(
        row["id"], row["relation"], entities, row["confidence"], row["asserted"], evidence
    )


def _evidence(row: Row) -> Evidence:
    spans = {
        role: (start - row["offset"], end - row["offset"])
        for role, start, end in zip(row["roles"], row["starts"], row["ends"], strict=True)
    }
    example = Example(row["document"], row["sentence"], spans, ())
    ended = row.get("ended") is True
    return Evidence(
        example, row["factuality"], row["confidence"], row["rule"], row["rule_ids"], ended
    )
