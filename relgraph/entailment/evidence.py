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
from relgraph.entailment.closure import Closure
from relgraph.entailment.graph import Optimiser, certain_edges, gaining_edges
from relgraph.entailment.nodes import RuleNode, Weighed
from relgraph.entailment.optimize import log_odds
from relgraph.entailment.scoring import Scores
from relgraph.probability import sigmoid
from relgraph.records import Word
from relgraph.rules.pattern import parse_pattern
from relgraph.rules.ruleset import MIN_RULE_CONFIDENCE

_HALF_TRUST = 10  # judged matches, beside which the evidence on a rule's wording counts half
_SUREST = 4.0  # log-odds of the engine
_HOPELESS = 0.01  # no chain brings in a rule with less confidence
_REFUTING, _REFUTED = 2, 0.1  # so many judged matches, and less confidence than this
_TIE = 1e-3  # a rule with just the least confidence is in


class TaughtGraph(NamedTuple):
    edges: list[Entailment]
    weighed: dict[str, Weighed]  # by id, the rules that teaching judged


def rule_traits(node: RuleNode, scores: Scores) -> dict[str, float]:
    """Return the evidence on a rule's wording, which counts less the more matches were judged."""
    traits = {"in_subgraph": float(node.in_subgraph)}
    # The engine's yes adds nothing to teaching, which asks the same model.
    if (pair := (node, scores.base)) in scores.read:
        traits["engine_no"] = min(max(0.0, -log_odds(scores.pairs[pair].probability)), _SUREST) / 2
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
    possible = {node for node in nodes if _is_possible(node, weighed.get(node.id))} | {base}
    edges = {
        (premise.id, hypothesis.id): scores.entailment(premise, hypothesis)
        for premise, hypothesis in scores.pairs
        if hypothesis in possible
        and premise != base
        and (premise in possible or _speaks_against(premise, hypothesis))
    }
    probabilities = {edge: step.probability for edge, step in edges.items()}
    for node in nodes:
        if node in possible and node != base and node.id in weighed:
            edge, confidence = (node.id, base.id), weighed[node.id].confidence
            edges[edge] = Entailment(*edge, confidence, _reason(node, scores), "teacher")
            margin = log_odds(confidence) - log_odds(MIN_RULE_CONFIDENCE) + _TIE
            probabilities[edge] = sigmoid(margin * _firmness(node) + optimiser.cost)
    untaught = (node for node in nodes if node.confidence is None)
    required = {*certain, *gaining_edges(untaught, scores, optimiser)}
    barred = {premise for premise, _ in edges} - {node.id for node in possible}
    barred.update(node.id for node in nodes if node.verdict == "reject")
    kept = optimiser.solve(probabilities, required, barred, base.id)
    # The others follow from these, and would only hide why a rule is in.
    gaining = (e for e in kept if e in required or optimiser.gains(probabilities[e]))
    steps = [certain.get(edge) or edges[edge] for edge in gaining]
    return TaughtGraph(steps, _carried(steps, weighed, nodes, base))


def _firmness(node: RuleNode) -> float:
    """The more of a rule's matches were judged, the harder other rules' edges must pull."""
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


def _is_possible(node: RuleNode, weighed: Weighed | None) -> bool:
    if node.verdict:
        return node.verdict == "accept"
    if node.origin == "says" or weighed is None:
        return True
    return not node.is_needless and weighed.confidence >= _HOPELESS


def _speaks_against(premise: RuleNode, hypothesis: RuleNode) -> bool:
    """Whether a rule is known to be wrong, and so tells against one that it entails.

    One that only adds words does not: "married the son of" is no reason to doubt "married".
    """
    is_wrong = premise.judged >= _REFUTING and (premise.confidence or 0.0) < _REFUTED
    return (is_wrong or premise.verdict == "reject") and not _words(hypothesis) <= _words(premise)


def _words(node: RuleNode) -> set[Word]:
    return set(parse_pattern(node.pattern).words) if node.pattern else set()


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
