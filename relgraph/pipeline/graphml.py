"""Write the graph as GraphML, for Gephi, yEd or networkx."""

import itertools
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import networkx

from relgraph.choices import GRAPH_PARTS
from relgraph.errors import check_choice
from relgraph.files import replacing
from relgraph.pipeline.relations import relations_for
from relgraph.store.findings import graph_nodes
from relgraph.workspace import Workspace

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
BOOKKEEPING = re.compile("key|stamp|done_.*")


def export_graph(
    workspace: Workspace,
    path: Path | str | None,
    parts: Sequence[str] = GRAPH_PARTS,
    relation: str | None = None,
) -> tuple[int, int]:
    """Write parts of the graph as GraphML, and return how many nodes and edges they have."""
    for part in parts:
        check_choice("part", part, GRAPH_PARTS)
    names = [each.name for each in relations_for(workspace, relation)]
    nodes = {row["key"]: row for row in graph_nodes(workspace.graph, parts, names)}
    graph, numbers = networkx.MultiDiGraph(), itertools.count()
    for key, node in nodes.items():
        graph.add_node(key)
        graph.nodes[key].update(_attributes(node["properties"]), label=":".join(node["labels"]))
    for key, node in nodes.items():
        for other, kind, properties in sorted(node["edges"], key=str):
            if other in nodes:
                attributes = _attributes(properties) | {"label": kind}
                graph.add_edges_from([(key, other, f"e{next(numbers)}", attributes)])
    with replacing(path) as stream:
        stream.writelines(f"{line}\n" for line in networkx.generate_graphml(graph))
    return graph.number_of_nodes(), graph.number_of_edges()


def _attributes(properties: dict[str, Any]) -> dict[str, Any]:
    return {
        name: _attribute(value)
        for name, value in sorted(properties.items())
        if not BOOKKEEPING.fullmatch(name)
    }


def _attribute(value: Any) -> Any:
    """GraphML has numbers, booleans and strings, and XML has no control characters."""
    if isinstance(value, bool | int | float):
        return value
    text = (
        json.dumps(value, ensure_ascii=False, default=str)
        if isinstance(value, list)
        else str(value)
    )
    return NOT_IN_XML.sub("\ufffd", text)
