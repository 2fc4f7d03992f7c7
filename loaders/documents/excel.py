"""Documents in the rows of a workbook's sheets."""

import warnings
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from relgraph import limits
from relgraph.errors import UnreadableFile
from relgraph.loaders.documents.binary import office_file, opening
from relgraph.loaders.documents.columns import (
    Record,
    entries_of,
    header_among,
    no_column,
    text_columns,
)
from relgraph.loaders.documents.entry import Entry, Reading, paragraphs
from relgraph.loaders.documents.metadata import plain_value
from relgraph.loaders.documents.tables import likeliest_header

type Rows = Iterator[tuple[int, list[Any]]]


def read_excel(path: Path, reading: Reading) -> Iterator[Entry]:
    """A sheet with a column for the text has a document in each row. Any other is one document."""
    import openpyxl

    with opening(path, "Excel workbook"), warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(office_file(path), read_only=True, data_only=True)
    sheets = []
    for sheet in book.worksheets:
        rows = _rows(path, sheet)
        if sheet.sheet_state == "visible" and (
            firsts := [*islice(rows, limits.MAX_TITLE_ROWS + 1)]
        ):
            words = [_words(cells) for _, cells in firsts]
            sheets.append((sheet.title, words, header_among(words, reading), chain(firsts, rows)))
    if "text" in reading.columns and sheets and not any(header for _, _, header, _ in sheets):
        raise UnreadableFile(path, None, no_column(likeliest_header(sheets[0][1]), reading))
    for title, words, header, its_rows in sheets:
        if header:
            for entry in entries_of(path, _records(header, its_rows, reading), reading):
                yield (
                    entry._replace(metadata={"sheet": title, **entry.metadata})
                    if len(sheets) > 1
                    else entry
                )
        else:
            why = no_column(likeliest_header(words), reading)
            reading.progress.note(f"{path}: the sheet {title!r} is read cell by cell, as it {why}.")
            cells = (cell for _, row in its_rows for cell in _words(row))
            yield Entry(paragraphs(cells), {"title": title})


def _rows(path: Path, sheet: Any) -> Rows:
    with opening(path, "Excel workbook"):
        sheet.reset_dimensions()  # a file may claim any size
        for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
            if any(cell is not None and str(cell).strip() for cell in cells):
                yield number, list(cells)


def _words(cells: list[Any]) -> list[str]:
    return ["" if cell is None else str(plain_value(cell)).strip() for cell in cells]


def _records(header: list[str], rows: Rows, reading: Reading) -> Iterator[Record]:
    texts, is_below = text_columns(header, reading), False
    for number, cells in rows:
        if _words(cells) == header:
            is_below = True
        elif is_below:
            given = dict(zip(header, cells, strict=False))
            record = {name: given.get(name) for name in header if name}
            yield number, record | {n: "" if record[n] is None else str(record[n]) for n in texts}
