"""Relations, their candidate rules, users' verdicts and the active selection."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from relgraph.records import Candidate, Lesson, Relation, Rule
from relgraph.store.connection import Graph

VERDICTS = {True: "accept", False: "reject", None: None}


class RuleCounts(NamedTuple):
    candidates: int = 0
    entailments: int = 0
    selected: int = 0
    synsets: int = 0  # in the relation's subgraph


def write_relation(graph: Graph, relation: Relation) -> None:
    properties = {
        "roles": list(relation.roles),
        "types": list(relation.roles.values()),
        "optional": list(relation.optional),
        "says": list(relation.says),
        "symmetric": relation.symmetric,
    }
    graph.write("write_relation", name=relation.name, properties=properties)


def relation_names(graph: Graph) -> set[str]:
    return {row["name"] for row in graph.read("read_relation_names")}


def delete_relation(graph: Graph, name: str) -> None:
    graph.write("delete_relation", name=name)


def write_lesson(graph: Graph, lesson: Lesson) -> None:
    """Replace a relation's candidates, all or nothing. WordNet should be loaded first."""
    name = lesson.relation.name
    write_relation(graph, lesson.relation)
    with graph.transaction() as transaction:
        transaction.write("withdraw_candidates", relation=name)
        transaction.write_rows("write_candidates", map(_row, lesson.candidates), relation=name)
        if lesson.base:
            transaction.write("write_base_rule", relation=name, rule=lesson.base.id)


def prune_rules(graph: Graph) -> None:
    graph.write("prune_rules")


def count_rules(graph: Graph, relation: str) -> RuleCounts:
    rows = graph.read("count_rules", relation=relation)
    return RuleCounts(**rows[0]) if rows else RuleCounts()


def write_verdicts(graph: Graph, verdicts: Mapping[Rule, bool | None]) -> None:
    rows = [{"id": rule.id, "verdict": VERDICTS[accept]} for rule, accept in verdicts.items()]
    graph.write("write_verdicts", rows=rows)


def read_verdicts(graph: Graph, relation: str) -> dict[Rule, bool]:
    rows = graph.read("read_verdicts", relation=relation)
    return {_rule(row["rule"]): row["accept"] for row in rows}


def write_selections(graph: Graph, method: str, chosen: Mapping[str, Mapping[str, float]]) -> None:
    """Replace the selections of some relations, each given as confidences by rule id.

    It is one transaction, so no query sees part of the old and part of the new.
    """
    with graph.transaction() as transaction:
        for relation, confidences in chosen.items():
            rows = [{"id": rule, "confidence": value} for rule, value in confidences.items()]
            transaction.write("clear_selection", relation=relation, method=method)
            transaction.write_rows("write_selection", rows, relation=relation, method=method)


def read_selection(graph: Graph, relation: str) -> dict[Rule, float]:
    [row] = graph.read("read_selection", relation=relation)
    return {_rule(rule): confidence for rule, confidence in row["rules"]}


def rule_properties(rule: Rule) -> dict[str, Any]:
    words = [f"{lemma}.{pos}" for lemma, pos in rule.words]
    return {
        "id": rule.id,
        "relation": rule.relation,
        "pattern": rule.pattern,
        "text": rule.text,
        "words": words,
    }


def _row(candidate: Candidate) -> dict[str, Any]:
    return {
        "rule": rule_properties(candidate.rule),
        "candidacy": {
            "origin": candidate.origin,
            "frequency": candidate.frequency,
            "matches": candidate.matches,
            "confidence": candidate.confidence,
            "reason": candidate.reason,
        },
    }


def _rule(node: dict[str, Any]) -> Rule:
    words = tuple(tuple(word.rsplit(".", 1)) for word in node["words"])
    return Rule(node["relation"], node["pattern"], node["text"], words)
