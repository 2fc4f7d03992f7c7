"""Verdicts on rules, and gold rule lists, from a table."""

from collections.abc import Collection
from pathlib import Path

from relgraph.loaders.relations import find_relation
from relgraph.loaders.table import YES_NO, Row, read_table
from relgraph.records import Relation, Verdict

MEANINGS = YES_NO | {"accept": True, "accepted": True, "reject": False, "rejected": False}


def verdict_meaning(verdict: object) -> bool | None:
    return MEANINGS.get(str(verdict).strip().casefold())


def read_verdicts(path: Path, relations: Collection[Relation] | None = None) -> list[Verdict]:
    """Return the distinct verdicts. A row with no verdict is a rule not yet judged."""
    verdicts: dict[tuple[str, str], tuple[bool, int]] = {}
    for row in read_table(path, ("relation", "rule", "verdict")):
        accept = row.choice("verdict", MEANINGS, "accept or reject")
        if accept is None:
            continue
        rule = " ".join(row.require("rule").split())
        first, line = verdicts.setdefault((_relation(row, relations), rule), (accept, row.line))
        if first != accept:
            raise row.error(f"{rule!r} has the opposite verdict on line {line}; keep one")
    return [Verdict(relation, rule, accept) for (relation, rule), (accept, _) in verdicts.items()]


def _relation(row: Row, relations: Collection[Relation] | None) -> str:
    name = row.require("relation")
    if relations is None:
        return name
    if relation := find_relation(name, relations):
        return relation.name
    known = ", ".join(relation.name for relation in relations) or "none"
    raise row.error(f"unknown relation {name!r}; the relations are: {known}")
