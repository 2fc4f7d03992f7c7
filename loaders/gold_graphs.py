"""Entailment graphs that people made, from TSV or the XML of the EXCITEMENT platform."""

import re
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from xml.etree.ElementTree import Element

from relgraph import limits
from relgraph.errors import InputError
from relgraph.loaders.table import YES_NO, read_table
from relgraph.loaders.textfile import read_lines, read_xml

Edge = tuple[str, str]

PROPOSITION_COLUMNS = ("arg1", "predicate1", "arg2", "mark", "arg3", "predicate2", "arg4")
MARKS = {">": True, "x": False}
PROPOSITION_MARK = re.compile(r'^(?:[^\t]*\t){3}"?[>Xx]"?\t|^[^\t]*([,;|]) ?"?>"?\1[^\t]*$')
PAIR_HEADER = re.compile(r"premise\W+hypothesis|hypothesis\W+premise", re.IGNORECASE)


@dataclass(frozen=True)
class GoldGraph:
    nodes: tuple[str, ...]
    edges: frozenset[Edge]  # (premise, hypothesis), as listed: not always transitively closed


def read_gold_graph(path: Path) -> GoldGraph:
    """Return the graph in a file. Its nodes are texts, so those with the same text are one."""
    if ".xml" in (suffix.lower() for suffix in path.suffixes):
        return _read_excitement(path)
    top = [line for _, line in islice(read_lines(path), limits.MAX_TITLE_ROWS + 1)]
    if not top:
        return GoldGraph((), frozenset())
    if any(map(PROPOSITION_MARK.search, top)):
        return _read_propositions(path)
    return _read_pairs(path, headed=any(map(PAIR_HEADER.search, top)))


def _graph(judged: list[tuple[Edge, bool]], more_nodes: list[str]) -> GoldGraph:
    nodes = dict.fromkeys([*more_nodes, *(node for edge, _ in judged for node in edge)])
    edges = frozenset(edge for edge, holds in judged if holds and edge[0] != edge[1])
    return GoldGraph(tuple(nodes), edges)


def _text(*parts: str) -> str:
    return " ".join(" ".join(parts).split())


def _read_pairs(path: Path, headed: bool) -> GoldGraph:
    judged = []
    for row in read_table(
        path,
        ("premise", "hypothesis"),
        ("label",),
        is_data=lambda cells: not headed and sum(map(bool, cells)) > 1,
        plain_tabs=True,
    ):
        if "probability" in row.cells:
            raise row.error("these are scores, not a graph; `relgraph optimize` makes one of them")
        edge = _text(row.require("premise")), _text(row.require("hypothesis"))
        judged.append((edge, row.choice("label", YES_NO, "1 or 0") is not False))
    return _graph(judged, [])


def _read_propositions(path: Path) -> GoldGraph:
    def is_edge(cells: list[str]) -> bool:
        return len(cells) >= len(PROPOSITION_COLUMNS) and cells[3].casefold() in MARKS

    judged = []
    for row in read_table(path, PROPOSITION_COLUMNS, is_data=is_edge, plain_tabs=True):
        cells = [row.require(column) for column in PROPOSITION_COLUMNS]
        edge = _text(*cells[:3]), _text(*cells[4:])
        judged.append((edge, bool(row.choice("mark", MARKS, "> or X"))))
    return _graph(judged, [])


def _read_excitement(path: Path) -> GoldGraph:
    root = read_xml(path)
    texts = {node.get("id"): _node_text(node) for node in root.iter("node")}
    if not texts:
        raise InputError(path, None, "has no <node>, so it is not a graph of the EXCITEMENT kind")
    judged = []
    for edge in root.iter("edge"):
        source, target = edge.get("source"), edge.get("target")
        if source not in texts or target not in texts:
            problem = f"the edge from {source!r} to {target!r} names a node that the file lacks"
            raise InputError(path, None, problem)
        holds = edge.findtext("entailment", "yes").strip().casefold() == "yes"
        judged.append(((texts[source], texts[target]), holds))
    return _graph(judged, list(texts.values()))


def _node_text(node: Element) -> str:
    corrected = _text(node.findtext("correct_text", ""))
    return corrected or _text(node.findtext("original_text", "")) or node.get("id", "")
