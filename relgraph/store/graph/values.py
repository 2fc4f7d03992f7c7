"""Turn the driver's values into plain ones, which JSON can hold and a table can show."""

import math
from typing import Any

from neo4j import graph, spatial, time

NAMING_PROPERTIES = ("name", "text", "form", "id", "key")


class Node(dict[str, Any]):
    """A node's properties and its `_labels`. As text, it is `(:Entity Ida Brandt)`."""

    def __str__(self) -> str:
        labels = "".join(f":{label}" for label in self["_labels"] if label != "Relgraph")
        name = next((str(self[each]) for each in NAMING_PROPERTIES if each in self), "")
        return f"({f'{labels} {name}'.strip()})"


class Edge(dict[str, Any]):
    """An edge's properties and its `_type`, with the keys of its ends if the query has them."""

    def __str__(self) -> str:
        shown = ", ".join(f"{name}: {value}" for name, value in self.items() if name[:1] != "_")
        return f"[:{self['_type']} {{{shown}}}]" if shown else f"[:{self['_type']}]"


class Route(list[Node | Edge]):
    """A path: nodes and edges in turn. An edge has `_forward`, true if it points along it."""

    def __str__(self) -> str:
        return "".join(str(step) if isinstance(step, Node) else _arrow(step) for step in self)


def plain(value: Any) -> Any:
    """Return a value with no type of the driver's in it. Times become ISO 8601 text."""
    match value:
        case graph.Node():
            return _node(value)
        case graph.Relationship():
            return _edge(value)
        case graph.Path():
            return _route(value)
        case time.Date() | time.Time() | time.DateTime() | time.Duration():
            return value.iso_format()
        case spatial.Point():
            return {"srid": value.srid, "coordinates": plain(list(value))}
        case dict():
            return {name: plain(each) for name, each in value.items()}
        case list() | tuple() | bytes() | bytearray():
            return [plain(each) for each in value]
        case float() if not math.isfinite(value):
            return str(value)
    return value


def _node(node: graph.Node) -> Node:
    return Node({"_labels": sorted(node.labels), **plain(dict(sorted(node.items())))})


def _edge(edge: graph.Relationship) -> Edge:
    start, end = (None if node is None else node.get("key") for node in edge.nodes)
    properties = plain(dict(sorted(edge.items())))
    return Edge({"_type": edge.type, "_start": start, "_end": end, **properties})


def _route(path: graph.Path) -> Route:
    route = Route([_node(path.start_node)])
    for before, edge, after in zip(path.nodes, path.relationships, path.nodes[1:], strict=False):
        route += [Edge(_edge(edge), _forward=edge.start_node == before), _node(after)]
    return route


def _arrow(edge: Edge) -> str:
    return f"-[:{edge['_type']}]->" if edge["_forward"] else f"<-[:{edge['_type']}]-"
