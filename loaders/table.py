"""Tables as people and spreadsheets save them: any usual separator, titles, blank rows."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import TypeVar

from relgraph import limits
from relgraph.errors import InputError
from relgraph.loaders.textfile import raw_lines

SEPARATORS = "\t,;|"
QUOTED_CELL = re.compile(r'"((?:[^"]|"")*+)"')
YES_NO = dict.fromkeys(("1", "1.0", "yes", "y", "true"), True) | dict.fromkeys(
    ("0", "0.0", "no", "n", "false"), False
)

Value = TypeVar("Value")
Records = Iterable[tuple[int, list[str]]]  # line numbers and cells


@dataclass(frozen=True)
class Row:
    path: Path
    line: int
    cells: dict[str, str]  # by column_key, exactly as written
    headings: Sequence[str] = ()  # the header's cells

    def columns(self) -> Iterator[tuple[str, str]]:
        """Yield each heading that is not blank, with its key in `cells`."""
        for heading in self.headings:
            if key := column_key(heading):
                yield heading.strip(" \ufeff"), key

    def further(self, *known: str) -> dict[str, str]:
        """Return the other filled cells, under their headings."""
        return {
            name: self.get(key)
            for name, key in self.columns()
            if key not in known and self.get(key)
        }

    def get(self, column: str) -> str:
        """Return a cell without the space around it; "" if the table has no such column."""
        return self.cells.get(column, "").strip()

    def require(self, column: str) -> str:
        if not (value := self.get(column)):
            raise self.error(f"{column} is empty; fill it in or remove the row")
        return value

    def choice(self, column: str, meanings: Mapping[str, Value], expected: str) -> Value | None:
        """Return what a cell's word means, in any letter case; None if the cell is empty."""
        word = self.get(column)
        if word and word.casefold() not in meanings:
            raise self.error(f"{column} is {word!r}; write {expected}")
        return meanings.get(word.casefold())

    def error(self, problem: str) -> InputError:
        return InputError(self.path, self.line, problem)


def column_key(name: str) -> str:
    """Return what "Arg 1", "ARG_1" and "arg1" have in common."""
    return re.sub(r"[\s_\-\ufeff]", "", name).casefold()


def read_table(
    path: Path,
    columns: Sequence[str],
    optional: Sequence[str] = (),
    *,
    is_data: Callable[[list[str]], bool] = lambda cells: False,
    plain_tabs: bool = False,
    may_be_one_column: bool = False,
    encoding: str | None = None,
) -> Iterator[Row]:
    """Yield the rows under the first line that names all `columns`, in any order.

    The header may be left out if `is_data` can tell a row of data; the columns are then `columns`
    and `optional`, in order. With `plain_tabs`, a quotation mark in a tab-separated file is
    ordinary text unless it encloses a whole cell.
    """
    lines = raw_lines(path, encoding=encoding)
    for number, line in islice(_filled(lines), limits.MAX_TITLE_ROWS + 1):
        for separator in SEPARATORS:
            plain = plain_tabs and separator == "\t"
            cells = split_tabs(line) if plain else _split(line, separator)
            names = [column_key(cell) for cell in cells]
            if set(columns) <= set(names) and (may_be_one_column or sum(map(bool, names)) > 1):
                _refuse_repeats(path, number, names, [*columns, *optional])
            elif is_data(cells):
                names = cells = [*columns, *optional]
            else:
                continue
            body = chain([line], lines)
            if plain:
                records: Records = enumerate(map(split_tabs, body), number)
            else:
                records = _csv_records(path, body, number, separator, f"{separator} " in line)
            yield from _rows(path, records, cells, columns)
            return
    header = ", ".join(columns)
    raise InputError(path, 1, f"no header found; start with a row that names the columns: {header}")


def possible_headers(path: Path, encoding: str | None) -> list[list[str]]:
    """Return the cells of a table's first lines, by each separator."""
    lines = islice(_filled(raw_lines(path, encoding=encoding)), limits.MAX_TITLE_ROWS + 1)
    return [_split(line, separator) for _, line in lines for separator in SEPARATORS]


def split_tabs(line: str) -> list[str]:
    """Return the cells of a line of TSV, less any quotation marks that a spreadsheet added."""
    return [
        quoted[1].replace('""', '"') if (quoted := QUOTED_CELL.fullmatch(cell)) else cell
        for cell in line.rstrip("\r\n").split("\t")
    ]


def _filled(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    return ((n, line) for n, line in enumerate(lines, 1) if line.strip(SEPARATORS + " \r\n"))


def _split(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:  # too long to be a header
        return []


def _refuse_repeats(path: Path, line: int, names: list[str], used: list[str]) -> None:
    for name in used:
        if names.count(name) > 1:
            raise InputError(path, line, f"two columns are called {name}; rename or remove one")


def _csv_records(
    path: Path, lines: Iterable[str], first: int, separator: str, padded: bool
) -> Records:
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_DOCUMENT_CHARS))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=padded, strict=True)
    number = first
    try:
        for cells in reader:
            yield number, cells
            number = first + reader.line_num
    except csv.Error as error:
        problem = (
            f"cannot read this row ({error}); a cell that opens with a quotation mark must close "
            f"with one, double those inside it, and hold at most {limits.MAX_DOCUMENT_CHARS:,} "
            "characters"
        )
        raise InputError(path, number, problem) from error


def _rows(
    path: Path, records: Records, headings: list[str], columns: Sequence[str]
) -> Iterator[Row]:
    names = list(map(column_key, headings))
    width = max(place for place, name in enumerate(names, 1) if name)
    needed = max(map(names.index, columns)) + 1
    for number, cells in records:
        if not any(map(str.strip, cells)) or _is_header(cells, names[:width]):
            continue
        if any(map(str.strip, cells[width:])):
            problem = (
                f"has more cells than the {width} columns; put quotation marks around a value "
                "that holds the separator, or name the further column in the header"
            )
            raise InputError(path, number, problem)
        if len(cells) < needed:
            problem = f"has {len(cells)} of the {needed} cells needed; check its separators"
            raise InputError(path, number, problem)
        yield Row(
            path, number, dict(zip_longest(names[:width], cells[:width], fillvalue="")), headings
        )


def _is_header(cells: list[str], names: list[str]) -> bool:
    """Tables that were joined repeat their header."""
    return len(cells) >= len(names) and all(
        column_key(cell) == name for cell, name in zip(cells, names, strict=False)
    )
