"""Write the entailments among a relation's rules: an engine's, or those of a gold graph."""

from collections.abc import Iterable
from pathlib import Path

from relgraph.api.pairs import open_engine
from relgraph.entailment.chains import Entailment
from relgraph.entailment.gold import gold_edges
from relgraph.entailment.graph import base_of, build_graph, teacher_edges
from relgraph.entailment.nodes import Judgement, RuleGraph
from relgraph.entailment.options import (
    DEFAULT_ENGINE,
    DEFAULT_ENTAILMENT_THRESHOLD,
    DEFAULT_OPTIMIZER,
)
from relgraph.progress import SILENT, Progress
from relgraph.records import Relation
from relgraph.resources.neural import Answers
from relgraph.store.graph.connection import Graph
from relgraph.store.graph.entailments import read_nodes, write_entailments


def entail(
    graph: Graph,
    relation: Relation,
    *,
    home: Path | None = None,
    engine: str = DEFAULT_ENGINE,
    optimizer: str = DEFAULT_OPTIMIZER,
    threshold: float = DEFAULT_ENTAILMENT_THRESHOLD,
    penalty: float = 0.0,
    answers: Answers | None = None,
    progress: Progress = SILENT,
) -> int:
    """Replace the ENTAILS edges among a relation's candidates, and return how many there are."""
    if not (nodes := read_nodes(graph, relation.name)):
        return 0
    judge = open_engine(engine, [node.text for node in nodes], home, answers, progress)
    rules = build_graph(relation, nodes, judge, optimizer, threshold, penalty, progress)
    write_entailments(graph, relation.name, rules)
    return len(rules.edges) + len(rules.taught)


def load_gold_graph(graph: Graph, relation: Relation, edges: Iterable[tuple[str, str]]) -> int:
    """Put given edges in place of the engine's, and return how many joined two candidates.

    An edge names rules by id or by text, in which {a} and {b} may stand for the first two roles.
    If none joins two of this relation's candidates, nothing changes.
    """
    nodes = read_nodes(graph, relation.name)
    known = gold_edges(relation, nodes, edges)
    if not known:
        return 0
    base = base_of(nodes).id
    gold = Judgement(1.0, "in the gold graph")
    steps = [Entailment(*edge, *gold, "gold") for edge in known]
    direct = {base: gold} | {premise: gold for premise, other in known if other == base}
    rules = RuleGraph(base, steps, teacher_edges(nodes), direct, threshold=1.0, optimizer=None)
    write_entailments(graph, relation.name, rules)
    return len(steps)
