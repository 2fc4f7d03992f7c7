"""Surface patterns as NELL, PATTY and RelationFactory write them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from relgraph import limits
from relgraph.errors import InputError
from relgraph.loaders.table import SEPARATORS, Row, column_key, read_table
from relgraph.loaders.textfile import read_lines

FIRST, SECOND, GAP = "{0}", "{1}", "*"
TOKEN = re.compile(r"\{[01]\}|\[\[\w+\]\]|(?:\w\.){2,}|\w+(?=n't)|n't|'s\b|\w+|``|''|\S")
TREEBANK_MARKS = {"``": '"', "''": '"'}
NELL_SLOT = re.compile(r"\barg([12])\b", re.IGNORECASE)
NELL_NAME_FIRST = re.compile(r'"?[\w:/]+"?[,;]\S')
NELL_CATEGORY_SLOT = re.compile(r"(?<!\S)_(?!\S)")  # as in "cities such as _"
# The dump's columns go by their place. Those after the pattern tell where it came from.
NELL_DUMP_COLUMNS = ("relation", "slot", "pattern")
NELL_DUMP_FURTHER = tuple(f"column{place}" for place in range(4, 33))
FACTORY_SLOT = re.compile(r"\$?ARG([012])", re.IGNORECASE)  # the published file lacks one "$"
PATTY_ENTITY = re.compile(r"\b[a-z]+[A-Z]\w*")  # "wikicategoryOilers" stands for some name


@dataclass(frozen=True)
class ForeignPattern:
    """A rule of another system."""

    name: str  # of the relation there; "" where the file does not say
    tokens: tuple[str, ...]  # lower-case words, slots, gaps and classes such as "[[det]]"
    ordered: bool  # whether {0} is known to be the relation's first argument
    frequency: int = 1


def tokenize(text: str) -> tuple[str, ...]:
    tokens = TOKEN.findall(unicodedata.normalize("NFC", text).lower().replace("’", "'"))
    return tuple(TREEBANK_MARKS.get(token, token) for token in tokens)


def checked_tokens(text: str, slots: str, path: Path, line: int) -> tuple[str, ...]:
    tokens = tokenize(text)
    if tokens.count(FIRST) != 1 or tokens.count(SECOND) != 1:
        raise InputError(path, line, f"a pattern needs {slots}, once each; is --format right?")
    return tokens


def read_nell(path: Path) -> Iterator[ForeignPattern]:
    """Yield patterns such as "arg1 and husband arg2", from NELL's dump, a table or a list."""
    lines = ((number, line) for number, line in read_lines(path) if not line.startswith("#"))
    _, first = next(lines, (0, ""))
    if "\t" in first or NELL_NAME_FIRST.match(first) or not NELL_SLOT.search(first):
        yield from _read_nell_dump(path) if _is_nell_dump(path) else _read_nell_table(path)
        return
    for number, line in read_lines(path):
        if not line.startswith("#"):
            yield ForeignPattern("", _nell_tokens(line, path, number), True)


def _read_nell_table(path: Path) -> Iterator[ForeignPattern]:
    for row in _pattern_rows(path, NELL_SLOT):
        if not _is_category_pattern(pattern := row.require("pattern")):
            tokens = _nell_tokens(pattern, path, row.line)
            yield ForeignPattern(row.require("relation"), tokens, True, _frequency(row))


def _read_nell_dump(path: Path) -> Iterator[ForeignPattern]:
    """Nobody can mend a dump, so its odd patterns go on unchecked, to be passed over in a note."""
    for row in read_table(
        path, NELL_DUMP_COLUMNS, NELL_DUMP_FURTHER, is_data=_is_dump_row, plain_tabs=True
    ):
        if NELL_SLOT.search(pattern := row.get("pattern")):  # else a category's, or a header
            yield ForeignPattern(row.require("relation"), tokenize(_with_slots(pattern)), True)


def _is_nell_dump(path: Path) -> bool:
    """Tell whether a row of the dump comes before a table's header or its first row."""
    for _, line in islice(read_lines(path), limits.MAX_TITLE_ROWS + 1):
        for separator in SEPARATORS:
            cells = [cell.strip('" ') for cell in line.split(separator)]
            if {"relation", "pattern"} <= set(map(column_key, cells)):
                return False
            if _is_dump_row(cells):
                return True
            if len(cells) > 1 and not NELL_SLOT.search(cells[0]) and NELL_SLOT.search(cells[1]):
                return False
    return False


def _is_dump_row(cells: list[str]) -> bool:
    return (
        len(cells) > 2
        and not NELL_SLOT.search(f"{cells[0]} {cells[1]}")
        and bool(NELL_SLOT.search(cells[2]) or NELL_CATEGORY_SLOT.search(cells[2]))
    )


def _is_category_pattern(pattern: str) -> bool:
    return bool(NELL_CATEGORY_SLOT.search(pattern)) and not NELL_SLOT.search(pattern)


def _with_slots(pattern: str) -> str:
    return NELL_SLOT.sub(lambda slot: FIRST if slot[1] == "1" else SECOND, pattern)


def _nell_tokens(pattern: str, path: Path, line: int) -> tuple[str, ...]:
    return checked_tokens(_with_slots(pattern), "arg1 and arg2", path, line)


def read_patty(path: Path) -> Iterator[ForeignPattern]:
    """Yield the words between two arguments, such as "was married [[con]]", in unknown order."""
    for row in _pattern_rows(path, re.compile(r";\s*$")):
        for phrase in filter(str.strip, row.require("pattern").split(";")):
            words = re.sub(r"^\s*s\b", "'s", PATTY_ENTITY.sub(GAP, phrase))  # it drops apostrophes
            tokens = checked_tokens(
                f"{FIRST} {words} {SECOND}", "only its own two slots", path, row.line
            )
            yield ForeignPattern(row.require("relation"), tokens, False, _frequency(row))


def read_relationfactory(path: Path) -> Iterator[ForeignPattern]:
    """Yield lines such as "per:spouse $ARG1 married $ARG2". $ARG0, twice, leaves the order open."""
    for number, line in read_lines(path):
        if line.lstrip().startswith("#"):
            continue
        name, *words = line.split()
        pattern = " ".join(words)
        ordered = "0" not in FACTORY_SLOT.findall(pattern)
        if ordered:
            text = FACTORY_SLOT.sub(lambda slot: FIRST if slot[1] == "1" else SECOND, pattern)
        else:
            text = FACTORY_SLOT.sub(SECOND, FACTORY_SLOT.sub(FIRST, pattern, count=1))
        tokens = checked_tokens(text, "a relation's name, then $ARG1 and $ARG2", path, number)
        yield ForeignPattern(name, tokens, ordered)


def _pattern_rows(path: Path, sign: re.Pattern[str]) -> Iterator[Row]:
    def is_data(cells: list[str]) -> bool:
        return len(cells) > 1 and bool(sign.search(cells[1]))

    return read_table(
        path, ("relation", "pattern"), ("frequency",), is_data=is_data, plain_tabs=True
    )


def _frequency(row: Row) -> int:
    return count_of(row.get("frequency") or "1", row.path, row.line)


def count_of(cell: str, path: Path, line: int) -> int:
    if not (whole := re.fullmatch(r"([0-9]{1,15})(\.0)?", cell)):
        raise InputError(path, line, f"the frequency is {cell!r}; write a whole number in digits")
    return int(whole[1])
