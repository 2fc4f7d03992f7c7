"""What the report reads from the graph."""

from collections.abc import Sequence
from typing import NamedTuple

from relgraph.store.graph.connection import Graph


class CoreLink(NamedTuple):
    synset: str
    top: str
    kinds: list[str]  # such as HYPERNYM


class RuleGroup(NamedTuple):
    """Rules that entail each other."""

    group: int  # 0 holds the base pattern
    rules: list[str]
    entails: list[str]  # the first rule of each group directly above
    entailed_groups: list[int]
    matches: int
    selected: list[bool]  # for each rule


def read_core_links(graph: Graph, relation: str, synsets: Sequence[str]) -> list[CoreLink]:
    rows = graph.read("subgraph/read_links", relation=relation, synsets=list(synsets))
    return [CoreLink(**row) for row in rows]


def read_hierarchy(graph: Graph, relation: str, limit: int) -> list[RuleGroup]:
    """Return the groups under the base pattern, each after all that it entails."""
    rows = graph.read("analyst/hierarchy", relation=relation, limit=limit)
    return [RuleGroup(**row) for row in rows]


def why_rule(graph: Graph, relation: str, rule: str) -> str:
    """Say why the rule with this id is selected or not."""
    rows = graph.read("analyst/why_rule", relation=relation, rule=rule)
    return rows[0]["why"] if rows else "it is not in the graph yet"
