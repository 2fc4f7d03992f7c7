"""The graph of the method `taught`, in which the optimiser weighs all the evidence on each rule.

A rule's edge to the base carries what teaching found, what the engine says of its wording, and
whether it has a word in the relation's subgraph. Edges between rules carry the engine's scores.
Since the graph must be transitive, a yes for a rule pulls in those that entail it, and a no pushes
out those that it entails.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from relgraph.entailment.chains import Entailment
from relgraph.entailment.closure import Closure, Edge
from relgraph.entailment.graph import Optimiser, certain_edges
from relgraph.entailment.nodes import RuleNode, Weighed
from relgraph.entailment.optimize import log_odds
from relgraph.entailment.scoring import Scores
from relgraph.probability import sigmoid
from relgraph.rules.pattern import parse_pattern
from relgraph.rules.ruleset import MIN_RULE_CONFIDENCE

_HALF_TRUST = 10  # judged matches, beside which the evidence on a rule's wording counts half
_SUREST = 4.0  # log-odds of the engine
_HOPELESS = 0.01  # a rule that teaching puts lower stays out of the graph


class TaughtGraph(NamedTuple):
    edges: list[Entailment]
    weighed: dict[str, Weighed]  # by id, the rules that teaching judged


def rule_traits(node: RuleNode, scores: Scores) -> dict[str, float]:
    """Return the evidence on a rule's wording, which counts less the more matches were judged."""
    traits = {}
    if (pair := (node, scores.base)) in scores.read:
        odds = log_odds(scores.pairs[pair].probability)
        traits = {"read": 1.0, "engine": max(-_SUREST, min(odds, _SUREST)) / 2}
    elif pair in scores.pairs:
        traits = {"aligned": 1.0}
    if node.in_subgraph:
        traits["in_subgraph"] = 1.0
    elif node.in_subgraph is not None and node.pattern and parse_pattern(node.pattern).words:
        traits["outside_subgraph"] = 1.0
    return {name: value / (1 + node.judged / _HALF_TRUST) for name, value in traits.items()}


def taught_graph(
    nodes: Sequence[RuleNode], scores: Scores, weights: Mapping[str, float], optimiser: Optimiser
) -> TaughtGraph:
    """`weights` has the log-odds of each of `rule_traits`."""
    base, certain = scores.base, certain_edges(nodes, scores.base)
    weighed = {
        node.id: _weighed(node, scores, weights, (node.id, base.id) in certain or node == base)
        for node in nodes
        if node.confidence is not None
    }
    members = {node for node in nodes if _is_a_member(node, weighed.get(node.id))} | {base}
    edges: dict[Edge, Entailment] = {}
    probabilities: dict[Edge, float] = {}
    for (premise, hypothesis), judgement in scores.pairs.items():
        if premise in members and hypothesis in members and premise != base:
            edge = premise.id, hypothesis.id
            edges[edge] = Entailment(*edge, *judgement, scores.engine)
            probabilities[edge] = judgement.probability
    for node in nodes:
        if node in members and node != base and node.id in weighed:
            edge, confidence = (node.id, base.id), weighed[node.id].confidence
            edges[edge] = Entailment(*edge, confidence, _reason(node, scores), "teacher")
            # The more of its matches were judged, the harder other rules' edges must pull.
            margin = log_odds(confidence) - log_odds(MIN_RULE_CONFIDENCE) + 1e-3
            probabilities[edge] = sigmoid(margin * _firmness(node) + optimiser.cost)
    kept = optimiser.solve(probabilities, certain, nodes, base)
    # The others follow from these, and would only hide why a rule is in.
    gaining = [edge for edge in kept if edge in certain or _gains(probabilities[edge], optimiser)]
    edges |= certain
    steps = [edges[edge] for edge in gaining]
    return TaughtGraph(steps, _carried(steps, weighed, nodes, base))


def _gains(probability: float, optimiser: Optimiser) -> bool:
    return optimiser.name == "greedy" or log_odds(probability) >= optimiser.cost


def _firmness(node: RuleNode) -> float:
    return 2 * math.sqrt(1 + node.judged)


def _weighed(
    node: RuleNode, scores: Scores, weights: Mapping[str, float], is_certain: bool
) -> Weighed:
    traits = {} if is_certain else rule_traits(node, scores)
    shift = round(sum(weights[name] * value for name, value in traits.items()), 3)
    return _shifted(Weighed(node.confidence or 0.0, 0.0), shift)


def _shifted(rule: Weighed, shift: float) -> Weighed:
    if not shift:
        return rule
    confidence = sigmoid(log_odds(rule.confidence) + shift)
    return Weighed(round(confidence, 3), round(rule.shift + shift, 3))


def _is_a_member(node: RuleNode, weighed: Weighed | None) -> bool:
    if node.verdict or node.origin == "says" or weighed is None:
        return True
    return not node.is_needless and weighed.confidence >= _HOPELESS


def _carried(
    steps: list[Entailment], weighed: dict[str, Weighed], nodes: Sequence[RuleNode], base: RuleNode
) -> dict[str, Weighed]:
    """A rule that is in only through another gains some of that one's confidence."""
    closure = Closure((step.premise, step.hypothesis) for step in steps)
    direct = {step.premise for step in steps if step.hypothesis == base.id}
    judged, carried = {node.id: node.judged for node in nodes}, dict(weighed)
    for step in steps:
        rule, other = weighed.get(step.premise), weighed.get(step.hypothesis)
        if rule and other and step.premise not in direct and (step.hypothesis, base.id) in closure:
            gap = log_odds(other.confidence * step.probability) - log_odds(rule.confidence)
            lifted = _shifted(rule, max(0.0, gap) / (2 + judged[step.premise]))
            carried[step.premise] = max(carried[step.premise], lifted)
    return carried


def _reason(node: RuleNode, scores: Scores) -> str:
    reasons = [node.reason]
    if (pair := (node, scores.base)) in scores.read:
        does = "means" if scores.pairs[pair].probability >= 0.5 else "does not mean"
        reasons.append(f"the engine finds that its wording {does} the relation")
    if node.in_subgraph:
        reasons.append("it has a word in the relation's subgraph")
    return "; ".join(filter(None, reasons))
