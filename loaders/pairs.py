"""Pairs of rules for an entailment engine, from a table."""

from dataclasses import dataclass
from pathlib import Path

from relgraph.loaders.table import YES_NO, read_table


@dataclass(frozen=True)
class Pair:
    premise: str  # with the slots {a} and {b}, though either may be missing
    hypothesis: str
    a: str = ""  # example fillers
    b: str = ""
    label: bool | None = None


def read_pairs(path: Path, *, labelled: bool = True) -> list[Pair]:
    """Return a pair for every row, in order. Unless `labelled`, the labels are not read."""
    rows = read_table(path, ("premise", "hypothesis"), ("a", "b", "label"), plain_tabs=True)
    return [
        Pair(
            " ".join(row.require("premise").split()),
            " ".join(row.require("hypothesis").split()),
            row.get("a"),
            row.get("b"),
            row.choice("label", YES_NO, "1 or 0") if labelled else None,
        )
        for row in rows
    ]
