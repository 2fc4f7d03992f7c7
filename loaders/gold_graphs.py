"""Entailment graphs that people made, from TSV or the XML of the EXCITEMENT platform."""

from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from relgraph.loaders.table import YES_NO, column_key, read_table, split_tabs
from relgraph.loaders.textfile import read_lines, read_xml

from relgraph.errors import InputError

Edge = tuple[str, str]

PROPOSITION_CELLS = 3  # argument, predicate, argument
ENTAILS, DOES_NOT_ENTAIL = ">", "X"


@dataclass(frozen=True)
class GoldGraph:
    nodes: tuple[str, ...]
    edges: frozenset[Edge]  # (premise, hypothesis), as listed: not always transitively closed


def read_gold_graph(path: Path) -> GoldGraph:
    """Return the graph in a file. Its nodes are texts, so those with the same text are one."""
    if ".xml" in (suffix.lower() for suffix in path.suffixes):
        return _read_excitement(path)
    first = next((split_tabs(line) for _, line in read_lines(path) if line.strip()), None)
    if first is None:
        return GoldGraph((), frozenset())
    if _is_proposition_edge(first):
        return _read_propositions(path)
    return _read_pairs(path, headed="premise" in map(column_key, first))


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


def _is_proposition_edge(cells: list[str]) -> bool:
    marks = (ENTAILS, DOES_NOT_ENTAIL)
    return len(cells) > 2 * PROPOSITION_CELLS and cells[PROPOSITION_CELLS].strip().upper() in marks


def _read_propositions(path: Path) -> GoldGraph:
    judged = []
    for number, line in read_lines(path):
        if not _is_proposition_edge(cells := split_tabs(line)):
            problem = "needs seven tab-separated cells: a proposition, > or X, and a proposition"
            raise InputError(path, number, problem)
        premise, (mark, *hypothesis) = cells[:PROPOSITION_CELLS], cells[PROPOSITION_CELLS:]
        edge = _text(*premise), _text(*hypothesis[:PROPOSITION_CELLS])
        judged.append((edge, mark.strip() == ENTAILS))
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
