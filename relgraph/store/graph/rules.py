"""Relations, their candidate rules, users' verdicts and the active selection."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from relgraph.records import Candidate, Lesson, Relation, Rule
from relgraph.store.graph import annotations
from relgraph.store.graph.connection import Graph, Transaction

VERDICTS = {True: "accept", False: "reject", None: None}


class RuleCounts(NamedTuple):
    candidates: int = 0
    entailments: int = 0
    selected: int = 0
    synsets: int = 0  # in the relation's subgraph


class GraphVerdicts(NamedTuple):
    """A relation's verdicts as the graph has them."""

    roles: tuple[str, ...]  # in the order by which the rules' slots are numbered
    given: dict[Rule, object]  # the property `verdict`; None if there is none
    written: dict[str, str] | None  # what relgraph last wrote, by rule id, if that is on record
    has_rules: bool


def write_relation(graph: Graph, relation: Relation) -> None:
    properties = {
        "roles": list(relation.roles),
        "types": list(relation.roles.values()),
        "optional": list(relation.optional),
        "says": list(relation.says),
        "symmetric": relation.symmetric,
    }
    graph.write("relations/write", name=relation.name, properties=properties)


def relation_names(graph: Graph) -> set[str]:
    return {row["name"] for row in graph.read("relations/read_names")}


def delete_relation(graph: Graph, name: str) -> None:
    """Its rules are pruned once no fact cites them."""
    annotations.remove_nodes(graph, "Relation", [f"relation:{name}"])


def delete_rules(graph: Graph, rules: Iterable[Rule]) -> None:
    annotations.remove_nodes(graph, "Rule", [f"rule:{rule.id}" for rule in rules])


def write_lesson(graph: Graph, lesson: Lesson) -> None:
    """Replace a relation's candidates, all or nothing. WordNet should be loaded first."""
    name = lesson.relation.name

    def write(transaction: Transaction) -> None:
        transaction.write("rules/withdraw_candidates", relation=name)
        transaction.write_rows(
            "rules/write_candidates",
            (_row(each, lesson) for each in lesson.candidates),
            relation=name,
        )
        if lesson.base:
            transaction.write("rules/write_base_rule", relation=name, rule=lesson.base.id)

    write_relation(graph, lesson.relation)
    graph.write_together(write)


def count_rules(graph: Graph, relation: str) -> RuleCounts:
    rows = graph.read("rules/count", relation=relation)
    return RuleCounts(**rows[0]) if rows else RuleCounts()


def write_verdicts(
    graph: Graph, relation: str, changes: Mapping[str, str | None], result: Mapping[str, str | None]
) -> None:
    """Change some verdicts, by rule id, and put all that the relation then has on record."""
    rows = [{"id": rule, "verdict": verdict} for rule, verdict in changes.items()]
    written = sorted(f"{rule}={verdict}" for rule, verdict in result.items())
    graph.write("rules/write_verdicts", relation=relation, rows=rows, written=written)


def forget_written_verdicts(graph: Graph, relation: str) -> None:
    """Have all of the graph's verdicts on a relation count as newly given."""
    write_verdicts(graph, relation, {}, {})


def read_verdicts(graph: Graph, relation: str, ids: Iterable[str] = ()) -> GraphVerdicts | None:
    """Return None if the graph lacks the relation. Rules with these ids are always listed."""
    rows = graph.read("rules/read_verdicts", relation=relation, ids=list(ids))
    if not rows:
        return None
    [row] = rows
    written = row["written"]
    return GraphVerdicts(
        roles=tuple(row["roles"]),
        given={_rule(rule): verdict for rule, verdict in row["rules"]},
        written=None if written is None else dict(each.split("=") for each in written),
        has_rules=row["has_rules"],
    )


def write_selections(graph: Graph, method: str, chosen: Mapping[str, Mapping[str, float]]) -> None:
    """Replace the selections of some relations, each given as confidences by rule id.

    It is one transaction, so no query sees part of the old and part of the new.
    """

    def write(transaction: Transaction) -> None:
        for relation, confidences in chosen.items():
            rows = [{"id": rule, "confidence": value} for rule, value in confidences.items()]
            transaction.write("selection/clear", relation=relation, method=method)
            transaction.write("selection/show_entailments", relation=relation, method=method)
            transaction.write_rows("selection/write", rows, relation=relation, method=method)

    graph.write_together(write)


def read_selection(
    graph: Graph, relation: str, ids: Collection[str] | None = None
) -> dict[Rule, float]:
    [row] = graph.read("selection/read", relation=relation, ids=None if ids is None else list(ids))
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


def _row(candidate: Candidate, lesson: Lesson) -> dict[str, Any]:
    return {
        "rule": rule_properties(candidate.rule),
        "candidacy": {
            "origin": candidate.origin,
            "frequency": candidate.frequency,
            "matches": candidate.matches,
            "confidence": candidate.confidence,
            "reason": candidate.reason,
            "judged": candidate.judged,
            "needless": candidate.is_needless,
            "weight": lesson.weights.get(candidate.rule.pattern),
        },
    }


def _rule(node: dict[str, Any]) -> Rule:
    words = tuple(tuple(word.rsplit(".", 1)) for word in node["words"])
    return Rule(node["relation"], node["pattern"], node["text"], words)


def set_verdict(graph: Graph, relation: str, text: str, accept: bool | None) -> int:
    """Return how many rules read so."""
    rows = graph.write("rules/set_verdict", relation=relation, text=text, verdict=VERDICTS[accept])
    return rows[0]["rules"]


class RuleStanding(NamedTuple):
    relation: str
    verdict: object
    facts: int  # that it finds


def read_standings(graph: Graph, ids: Iterable[str]) -> dict[str, RuleStanding]:
    return {
        row.pop("id"): RuleStanding(**row)
        for row in graph.read("rules/read_standing", ids=list(ids))
    }
