"""The entailment graph of Eichler et al. 2017: the engine's scores alone, made transitive."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from relgraph.entailment.chains import Entailment
from relgraph.entailment.closure import Edge
from relgraph.entailment.nodes import Judgement, RuleNode
from relgraph.entailment.optimize import log_odds, optimize
from relgraph.entailment.scoring import Scores, why_certain
from relgraph.progress import SILENT, Progress


class Optimiser(NamedTuple):
    name: str
    threshold: float = 0.5
    penalty: float = 0.0
    progress: Progress = SILENT

    def solve(
        self,
        probabilities: Mapping[Edge, float],
        required: Iterable[Edge],
        barred: Iterable[str],
        base: str,
    ) -> list[Edge]:
        """Return the edges of a transitive graph in which no barred rule reaches the base."""
        solution = optimize(
            probabilities,
            self.name,
            threshold=self.threshold,
            lam=self.penalty,
            required=required,
            forbidden=[(rule, base) for rule in barred if rule != base],
        )
        if solution.warning:
            self.progress.note(solution.warning)
        return solution.kept

    def gains(self, probability: float) -> bool:
        return (
            probability >= self.threshold
            if self.name == "greedy"
            else log_odds(probability) >= self.cost
        )

    @property
    def cost(self) -> float:
        """The log-odds from which a scored edge gains."""
        return log_odds(self.threshold) + self.penalty


def certain_edges(nodes: Sequence[RuleNode], base: RuleNode) -> dict[Edge, Entailment]:
    """Return the edges to the base that rest on the user's word."""
    return {
        (node.id, base.id): Entailment(node.id, base.id, 1.0, why, "user")
        for node in nodes
        if node != base and (why := why_certain(node, base))
    }


def gaining_edges(nodes: Iterable[RuleNode], scores: Scores, optimiser: Optimiser) -> list[Edge]:
    """Return the engine's edges to the base that must stay.

    The objective counts edges, and would give up a frequent rule's edge to the base to keep those
    of many rare, doubtful rules below it.
    """
    return [
        (node.id, scores.base.id)
        for node in nodes
        if (judgement := scores.pairs.get((node, scores.base)))
        and node.verdict != "reject"
        and log_odds(judgement.probability) >= optimiser.cost
    ]


def direct_decisions(nodes: Sequence[RuleNode], scores: Scores) -> dict[str, Judgement]:
    """Return what the engine, or else the user, says of each plain rule against the base."""
    direct = {
        premise.id: judgement
        for (premise, hypothesis), judgement in scores.pairs.items()
        if hypothesis == scores.base and premise.origin != "general"
    }
    return direct | {
        n.id: Judgement(1.0, why) for n in nodes if (why := why_certain(n, scores.base))
    }


def engine_graph(
    nodes: Sequence[RuleNode], scores: Scores, optimiser: Optimiser
) -> list[Entailment]:
    base = scores.base
    edges = {
        (premise.id, hypothesis.id): scores.entailment(premise, hypothesis)
        for premise, hypothesis in scores.pairs
        if premise.origin != "general" and (hypothesis.origin != "general" or hypothesis == base)
    }
    gaining = gaining_edges([n for n in nodes if n.origin != "general"], scores, optimiser)
    certain = certain_edges(nodes, base)
    probabilities = {edge: step.probability for edge, step in edges.items()}
    edges |= certain
    rejected = (node.id for node in nodes if node.verdict == "reject")
    return [
        edges[e] for e in optimiser.solve(probabilities, [*certain, *gaining], rejected, base.id)
    ]
