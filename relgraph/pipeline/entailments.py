"""The step `entail`: the entailments among a relation's rules, by an engine or a gold graph."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from relgraph.entailment.chains import Entailment
from relgraph.entailment.nodes import Judgement, RuleGraph, RuleNode
from relgraph.entailment.options import (
    DEFAULT_ENGINE,
    DEFAULT_ENTAILMENT_THRESHOLD,
    DEFAULT_OPTIMIZER,
    engine_version,
)
from relgraph.learning.constants import read_constants
from relgraph.pipeline.inputs.verdicts import kept_verdicts
from relgraph.pipeline.settings import Settings
from relgraph.progress import SILENT, Progress
from relgraph.records import Relation
from relgraph.semantics.sources import lexicon_version, paraphrases, verb_relations
from relgraph.store.graph.connection import Graph
from relgraph.store.graph.entailments import read_nodes, write_entailments
from relgraph.store.library import inputs
from relgraph.workspace import Workspace

# These are imported on use: an unchanged `run` needs neither NumPy nor nltk.
if TYPE_CHECKING:
    from relgraph.entailment.engines import Engine
    from relgraph.entailment.graph import Optimiser
    from relgraph.entailment.scoring import Scores
    from relgraph.resources.neural import Answers

REVISION = 2  # a higher number has the graphs built again


def made_from(workspace: Workspace, settings: Settings) -> dict[str, object]:
    options = (
        engine_version(settings.engine_in_use),
        lexicon_version(workspace.home),
        settings.optimizer,
        settings.entailment_threshold,
        settings.penalty,
        read_constants().rule,
        REVISION,
    )
    return {
        relation.name: (
            options,
            inputs.gold_graph(workspace.library, relation.name),
            [(rule.id, accept) for rule, accept in kept_verdicts(workspace, relation).items()],
        )
        for relation in inputs.relations(workspace.library)
    }


def entail_rules(workspace: Workspace, settings: Settings, relations: Sequence[Relation]) -> None:
    for relation in relations:
        gold = inputs.gold_graph(workspace.library, relation.name)
        if gold and load_gold_graph(workspace.graph, relation, gold):
            workspace.progress.note(
                f"{relation.name}: the loaded entailments stand in for the engine's. "
                "`relgraph entail --drop-loaded` ends that."
            )
            continue
        entail(
            workspace.graph,
            relation,
            home=workspace.home,
            engine=settings.engine_in_use,
            optimizer=settings.optimizer,
            threshold=settings.entailment_threshold,
            penalty=settings.penalty,
            answers=workspace.answers,
            progress=workspace.progress,
        )


def open_engine(
    name: str,
    texts: Iterable[str],
    home: Path | None,
    answers: Answers | None,
    progress: Progress,
) -> Engine:
    """Return an engine that knows what the workspace's lexicons say of these texts' words."""
    from relgraph.entailment.engines import load_engine
    from relgraph.entailment.lexical import LexicalResources
    from relgraph.resources.wordnet import open_wordnet

    open_wordnet(progress)  # so that a download shows its progress
    known = (verb_relations(home), paraphrases(home)) if home else ((), ())
    return load_engine(name, LexicalResources(texts, *known), answers)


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
    """Replace both graphs of a relation's candidates, and return the taught one's size."""
    from relgraph.entailment.graph import Optimiser, engine_graph
    from relgraph.entailment.scoring import score_pairs

    if not (nodes := read_nodes(graph, relation.name)):
        return 0
    judge = open_engine(engine, [node.text for node in nodes], home, answers, progress)
    scores = score_pairs(relation, nodes, judge, threshold, progress)
    optimiser = Optimiser(optimizer, threshold, penalty, progress)
    edges = engine_graph(nodes, scores, optimiser)
    return _write(graph, relation, nodes, scores, optimiser, edges)


def _write(
    graph: Graph,
    relation: Relation,
    nodes: Sequence[RuleNode],
    scores: Scores,
    optimiser: Optimiser,
    of_the_engine: list[Entailment],
) -> int:
    from relgraph.entailment.evidence import taught_graph
    from relgraph.entailment.graph import direct_decisions

    taught = taught_graph(nodes, scores, read_constants().rule, optimiser)
    rules = RuleGraph(
        base=scores.base.id,
        edges={"taught": taught.edges, "graph": of_the_engine},
        weighed=taught.weighed,
        direct=direct_decisions(nodes, scores),
        threshold=optimiser.threshold,
        optimizer=None if scores.engine == "gold" else optimiser.name,
    )
    write_entailments(graph, relation.name, rules)
    return len(taught.edges)


def load_gold_graph(graph: Graph, relation: Relation, edges: Iterable[tuple[str, str]]) -> int:
    """Put given edges in place of the engine's, and return how many joined two candidates.

    An edge names rules by id or by text, in which {a} and {b} may stand for the first two roles.
    If none joins two of this relation's candidates, nothing changes.
    """
    from relgraph.entailment.gold import gold_edges
    from relgraph.entailment.graph import Optimiser
    from relgraph.entailment.scoring import Scores, base_of

    nodes = read_nodes(graph, relation.name)
    known = gold_edges(relation, nodes, edges)
    if not known:
        return 0
    by_id, gold = {node.id: node for node in nodes}, Judgement(1.0, "in the gold graph")
    scores = Scores("gold", base_of(nodes), {(by_id[a], by_id[b]): gold for a, b in known})
    steps = [Entailment(*edge, *gold, "gold") for edge in known]
    _write(graph, relation, nodes, scores, Optimiser("greedy"), steps)
    return len(steps)
