"""Evaluation on files alone: no workspace, database or model."""

from pathlib import Path

from relgraph.errors import InputError
from relgraph.evaluation.counts import Counts
from relgraph.evaluation.facts import FactScores
from relgraph.evaluation.rules import RuleScores, score_graph, score_rules
from relgraph.loaders.facts import read_facts
from relgraph.loaders.gold_graphs import GoldGraph, read_gold_graph
from relgraph.loaders.labels import read_labels
from relgraph.loaders.verdicts import read_verdicts
from relgraph.progress import SILENT, Progress
from relgraph.records import Relation


def evaluate_fact_file(
    facts: Path, gold: Path, relations: list[Relation], progress: Progress = SILENT
) -> FactScores:
    labels = read_labels(gold, relations, progress)
    scores = FactScores(read_facts(facts, relations, progress), labels, relations)
    if scores.unjudged:
        progress.note(
            f"{scores.unjudged:,} facts lie where {gold} judges nothing, and do not count."
        )
    return scores


def evaluate_rule_file(rules: Path, gold: Path) -> RuleScores:
    """Score the rules that `export rules` wrote."""
    from relgraph.rules.rulefile import read_rules

    selections = read_rules(rules, check_types=False).selections
    selected = [rule for selection in selections for rule in selection.rules]
    return score_rules(selected, read_verdicts(gold), [each.relation for each in selections])


def evaluate_graph_file(graph: Path, gold: Path) -> Counts:
    return score_graph(read_gold_graph(graph).edges, read_graph_with_edges(gold))


def read_graph_with_edges(path: Path) -> GoldGraph:
    graph = read_gold_graph(path)
    if not graph.edges:
        raise InputError(path, None, "has no edge to score against; give the gold graph first")
    return graph
