"""Score a selection of rules against a gold list, and an entailment graph against a gold one."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from relgraph.entailment.closure import Closure, Edge
from relgraph.evaluation.counts import Counts
from relgraph.loaders.gold_graphs import GoldGraph
from relgraph.loaders.relations import name_key
from relgraph.records import Relation, Rule, Verdict, text_key
from relgraph.rules.wording import standard_texts


@dataclass(frozen=True)
class RuleScores:
    by_relation: dict[str, Counts]
    unjudged: int  # selected rules that the list leaves out; they count neither way


def score_rules(
    selected: Collection[Rule], gold: Iterable[Verdict], relations: Iterable[Relation] = ()
) -> RuleScores:
    """Count the accepted rules that are selected, the rejected ones that are, and those missed."""
    named: dict[tuple[str, str], set[Rule]] = defaultdict(set)
    by_name = {relation.name: relation for relation in relations}
    for rule in selected:
        relation = by_name.get(rule.relation)
        others = standard_texts(rule.pattern, relation) if relation else ()
        for name in (rule.id, *map(text_key, (rule.text, *others))):
            named[name_key(rule.relation), name].add(rule)
    counts: dict[str, Counts] = defaultdict(Counts)
    judged: set[Rule] = set()
    for verdict in gold:
        rules = named.get((name_key(verdict.relation), text_key(verdict.rule)), set())
        judged |= rules
        found = int(bool(rules))
        counts[verdict.relation] += (
            Counts(right=found, missed=1 - found) if verdict.accept else Counts(wrong=found)
        )
    return RuleScores(dict(counts), len(set(selected) - judged))


def score_graph(edges: Iterable[Edge], gold: GoldGraph, *, judged_only: bool = False) -> Counts:
    """Compare the transitive closures of two graphs, edge by edge.

    With `judged_only`, an edge counts only if the gold graph has both its nodes, though the chain
    that gives it may pass through others.
    """
    found, wanted = Closure(map(_edge_key, edges)), Closure(map(_edge_key, gold.edges))
    right = sum(edge in found for edge in wanted)
    size = len(found)
    if judged_only:
        nodes = set(map(text_key, gold.nodes))
        size = sum((premise, hypothesis) in found for premise in nodes for hypothesis in nodes)
    return Counts(right, size - right, len(wanted) - right)


def _edge_key(edge: Edge) -> Edge:
    return text_key(edge[0]), text_key(edge[1])
