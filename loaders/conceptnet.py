"""ConceptNet 5 assertions: URI, relation, start, end and JSON details, separated by tabs."""

import csv
import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from relgraph.errors import InputError
from relgraph.loaders.textfile import read_lines
from relgraph.progress import SILENT, Progress

_ENGLISH = "/c/en/"


class Term(NamedTuple):
    form: str
    pos: str | None


class Assertion(NamedTuple):
    start: Term
    kind: str  # RelatedTo, IsA, Synonym ...
    end: Term
    weight: float


def read_conceptnet(path: Path, progress: Progress = SILENT) -> Iterator[Assertion]:
    """Yield the assertions that join two English terms."""
    for number, line in read_lines(path, progress):
        columns = _columns(line)
        if len(columns) != 5 or not columns[1].startswith("/r/"):
            raise InputError(
                path,
                number,
                "expected five columns separated by tabs: /a/..., /r/..., start, end and JSON",
            )
        _, relation, start, end, details = columns
        if start.startswith(_ENGLISH) and end.startswith(_ENGLISH):
            weight = _weight(details)
            if not math.isfinite(weight):
                raise InputError(path, number, 'the last column must be JSON like {"weight": 1.0}')
            yield Assertion(_term(start), relation.removeprefix("/r/"), _term(end), weight)


def _columns(line: str) -> list[str]:
    """Split as CSV does, since a spreadsheet quotes the JSON when it saves the file."""
    try:
        return [column.strip() for column in next(csv.reader([line.strip()], delimiter="\t"))]
    except csv.Error:
        return []


def _term(uri: str) -> Term:
    form, *rest = uri.removeprefix(_ENGLISH).lower().split("/")
    return Term(form, rest[0].replace("s", "a") if rest and rest[0] else None)


def _weight(details: str) -> float:
    try:
        return float(json.loads(details).get("weight", 1))
    except ValueError, TypeError, AttributeError, RecursionError:
        return math.nan
