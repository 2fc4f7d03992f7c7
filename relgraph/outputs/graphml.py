"""Write the graph as GraphML, for Gephi, yEd or networkx.

The XML is written as text: building it as a tree takes several times the time and the memory.
"""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape, quoteattr

from relgraph.outputs.kinds import GRAPHML
from relgraph.outputs.writing import output_stream

# A node's key, labels and properties, and the end, type and properties of each edge from it.
GraphNode = list[Any]

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
BOOKKEEPING = re.compile("key|stamp|derived|done_.*|recorded_verdict|verdict_keys")
# Ours, and those that Gephi also takes for the caption. A property so named gets a prefix.
TAKEN = {"label", "kind", "nodelabel", "edgelabel"}
PREFIX = "property_"
TYPES = {bool: "boolean", int: "long", float: "double"}  # all else is a string
HEAD = (
    '<?xml version="1.0" encoding="UTF-8"?>\n'
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
)
_to_json = json.JSONEncoder(ensure_ascii=False, default=str).encode


def write_graphml(
    graph: Iterable[GraphNode], captions: Mapping[str, str], path: Path | str | None
) -> tuple[int, int]:
    """Return the number of nodes and edges. `captions` names, by label, the property to show."""
    attributes, nodes = _Attributes(), {}
    edges: list[tuple[str, str, str]] = []
    for key, labels, properties, outgoing in graph:
        shown = (properties.get(captions.get(label, "")) for label in labels)
        caption = str(next((each for each in shown if each is not None), key))
        nodes[key] = attributes.data("node", properties, caption, ":".join(labels))
        edges += sorted(
            (key, end, attributes.data("edge", its, kind, kind)) for end, kind, its in outgoing
        )
    ids = {key: quoteattr(_in_xml(key)) for key in nodes}
    edges = [edge for edge in edges if edge[1] in ids]
    with output_stream(path, GRAPHML) as stream:
        stream.writelines([HEAD, *attributes.declarations, '<graph edgedefault="directed">\n'])
        stream.writelines(f"<node id={ids[key]}>{data}</node>\n" for key, data in nodes.items())
        stream.writelines(
            f'<edge id="e{number}" source={ids[start]} target={ids[end]}>{data}</edge>\n'
            for number, (start, end, data) in enumerate(edges)
        )
        stream.write("</graph>\n</graphml>\n")
    return len(nodes), len(edges)


@cache
def _free_name(name: str) -> str:
    """Make way for our own attributes, and in turn for a property that was renamed."""
    return PREFIX + name if re.sub(f"^(?:{PREFIX})*", "", name).lower() in TAKEN else name


class _Attributes:
    """Writes properties, and remembers their names and types, which the file's head declares."""

    def __init__(self) -> None:
        self.declarations: list[str] = []
        self._key = cache(self._declare)

    def data(self, scope: str, properties: dict[str, Any], label: str, kind: str) -> str:
        free = {_free_name(name): value for name, value in properties.items()}
        return "".join(
            f'<data key="{key}">{_text(value)}</data>'
            for name, value in sorted((free | {"label": label, "kind": kind}).items())
            if (key := self._key(scope, name, TYPES.get(type(value), "string")))
        )

    def _declare(self, scope: str, name: str, kind: str) -> str | None:
        if BOOKKEEPING.fullmatch(name):
            return None
        # Not "d0", "d1"...: older Gephis take the key "d3" for the caption, whatever its name.
        key, quoted = f"k{len(self.declarations)}", quoteattr(_in_xml(name))
        self.declarations.append(
            f'<key id="{key}" for="{scope}" attr.name={quoted} attr.type="{kind}"/>\n'
        )
        return key


def _text(value: Any) -> str:
    if type(value) in TYPES:
        return str(value).lower()
    text = _to_json(value) if isinstance(value, list) else str(value)
    return escape(_in_xml(text)).replace("\r", "&#13;")


def _in_xml(text: str) -> str:
    return NOT_IN_XML.sub("\ufffd", text)
