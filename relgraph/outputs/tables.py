"""CSV that a spreadsheet shows and does not run."""

import csv
from collections.abc import Iterable
from typing import TextIO

FORMULA_STARTS = ("=", "+", "-", "@")


def write_csv(
    stream: TextIO, header: Iterable[str], rows: Iterable[Iterable[object]], separator: str = ","
) -> int:
    """Write a table and return its length. Text that looks like a formula gets an apostrophe."""
    writer = csv.writer(stream, delimiter=separator)
    writer.writerow(map(_inert, header))
    count = 0
    for row in rows:
        writer.writerow(map(_inert, row))
        count += 1
    return count


def _inert(cell: object) -> object:
    if isinstance(cell, str) and (
        cell.lstrip().startswith(FORMULA_STARTS) or cell[:1] in ("\t", "\r")
    ):
        return f"'{cell}"
    return cell
