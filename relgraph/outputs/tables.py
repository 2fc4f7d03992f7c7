"""CSV that a spreadsheet shows and does not run."""

import csv
import re
from collections.abc import Iterable
from typing import TextIO

_looks_like_a_formula = re.compile(r"[\t\r]|\s*[=+@-]").match


def write_csv(
    stream: TextIO, header: Iterable[str], rows: Iterable[Iterable[object]], separator: str = ","
) -> int:
    """Write a table and return its length. Text that looks like a formula gets an apostrophe."""
    writer = csv.writer(stream, delimiter=separator)
    writer.writerow(_inert(header))
    count = 0
    for row in rows:
        writer.writerow(_inert(row))
        count += 1
    return count


def _inert(row: Iterable[object]) -> list[object]:
    return [
        f"'{cell}" if cell and isinstance(cell, str) and _looks_like_a_formula(cell) else cell
        for cell in row
    ]
