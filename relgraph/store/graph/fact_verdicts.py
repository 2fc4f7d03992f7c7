"""The verdicts that the graph shows on facts."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from relgraph.records import Relation
from relgraph.store.graph.connection import Graph, Transaction
from relgraph.store.graph.facts import summarise


class Standing(NamedTuple):
    verdict: str | None
    keys: list[str]  # of the library's verdicts that bear on the fact


class Judgeable(NamedTuple):
    """A fact's node, and where it is stated."""

    id: str
    relation: str
    given: object  # its property `verdict`, which a user may have changed
    recorded: str | None
    keys: list[str]
    places: list[tuple[str, list[int]]]  # a document, and where the fillers start in it


def read_judgeable(graph: Graph, ids: Collection[str]) -> list[Judgeable]:
    return [Judgeable(**row) for row in graph.read("facts/read_judgeable", ids=list(ids))]


def read_changed(graph: Graph) -> list[Judgeable]:
    """Return the facts whose verdict was changed in Cypher."""
    ids = [row["id"] for row in graph.read("facts/read_changed_verdicts")]
    return read_judgeable(graph, ids) if ids else []


def sync_standings(
    graph: Graph, wanted: Mapping[str, Standing], relations: Collection[Relation]
) -> None:
    """Make these the only facts with a verdict."""
    shown = {row.pop("id"): Standing(**row) for row in graph.read("facts/read_verdicts")}
    every = dict.fromkeys(shown, Standing(None, [])) | dict(wanted)
    write_standings(graph, {id: s for id, s in every.items() if shown.get(id) != s}, relations)


def write_standings(
    graph: Graph, standings: Mapping[str, Standing], relations: Collection[Relation]
) -> None:
    def write(transaction: Transaction) -> None:
        rows = [{"id": id, **standing._asdict()} for id, standing in standings.items()]
        [written] = transaction.write("facts/write_verdicts", rows=rows)
        summarise(transaction, dict(written["facts"]), relations)

    if standings:
        graph.write_together(write)
