"""Probabilities of entailment, from a table."""

from pathlib import Path

from relgraph.loaders.table import Row, read_table


def read_scores(path: Path) -> dict[tuple[str, str], float]:
    """Return the probability of each (premise, hypothesis)."""
    scores: dict[tuple[str, str], float] = {}
    for row in read_table(path, ("premise", "hypothesis", "probability"), plain_tabs=True):
        premise, hypothesis = _rule(row, "premise"), _rule(row, "hypothesis")
        probability = _probability(row)
        if (first := scores.setdefault((premise, hypothesis), probability)) != probability:
            raise row.error(f"{premise!r} to {hypothesis!r} has {first} further up; keep one row")
    return scores


def _rule(row: Row, column: str) -> str:
    rule = row.require(column)
    if "\t" in rule or "\n" in rule or "\r" in rule:  # it could not be written as a cell of TSV
        raise row.error(f"{column} has a tab or a line break in it; remove that")
    return rule


def _probability(row: Row) -> float:
    cell = row.require("probability")
    problem = f"probability is {cell!r}; write a number from 0 to 1"
    try:
        # No probability has thousands, so a comma can only be a decimal one.
        number = float(cell.removesuffix("%").replace(",", "."))
    except ValueError:
        raise row.error(problem) from None
    probability = number / 100 if cell.endswith("%") else number
    if not 0 <= probability <= 1:
        raise row.error(problem)
    return probability
