"""Read entities back from the graph."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from relgraph.records import VALUE_TYPES
from relgraph.store.graph.connection import Graph, Row
from relgraph.store.graph.values import plain

DOCUMENTS_A_NAME = 50


@dataclass(frozen=True)
class GraphEntity:
    id: str
    name: str
    type: str
    facts: int
    fields: dict[str, Any]  # its value, or the `external_id` and columns of the user's list


class Named(NamedTuple):
    id: str
    name: str
    type: str
    facts: int
    documents: list[str]  # some of those that name it
    external_id: str | None = None


def search_entities(graph: Graph, text: str, limit: int) -> list[GraphEntity]:
    rows = graph.read("entities/search", words=text.lower().split(), text=text.strip(), limit=limit)
    return list(map(_entity, rows))


def read_entity(graph: Graph, id: str) -> GraphEntity | None:
    return next(map(_entity, graph.read("entities/read", id=id)), None)


def read_names(graph: Graph) -> list[Named]:
    kinds = [*VALUE_TYPES, "CARDINAL"]
    [row] = graph.read("entities/read_names", value_types=kinds, most=DOCUMENTS_A_NAME)
    return [Named(*each) for each in row["entities"]]


def _entity(row: Row) -> GraphEntity:
    node = row["entity"]
    fields = {name: plain(node[name]) for name in node.get("derived", ()) if name in node}
    return GraphEntity(node["id"], node["name"], node["type"], row["facts"], fields)
