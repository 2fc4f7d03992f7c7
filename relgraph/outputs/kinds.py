"""The kinds of output, and how to tell each from a person's own file."""

import csv
import gzip
import json
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from relgraph.errors import InputError
from relgraph.loaders.textfile import GZIP_MAGIC, raw_lines, read_json_lines

FACT_KEYS = (
    "relation",
    "document",
    "sentence",
    "rule",
    "rules",
    "confidence",
    "factuality",
    "args",
)
ARGUMENT_KEYS = ("entity", "text", "start", "end", "mentions")
FACT_COLUMNS = ("factuality", "confidence", "rule", "document", "sentence", "fact")
LAST_FACT_COLUMN = "ended"  # after the roles' own; release 0.1 had neither
SHEET_COLUMNS = ("relation", "rule", "verdict", "selected", "confidence", "matches", "examples")
BACKUP_MANIFEST = "relgraph-backup.json"

HEAD_BYTES = 16_384
JSON_LINES = (".jsonl", ".ndjson", ".json")
TABLES = (".csv", ".tsv")


@dataclass(frozen=True)
class Kind:
    noun: str
    suffixes: tuple[str, ...]  # the usual one first
    head: str = "(?!)"  # how such a file starts, as a regular expression
    is_intact: Callable[[Path], bool] = lambda path: True  # no key or column was added to it

    def has(self, path: Path) -> bool:
        """Tell whether a file looks as if relgraph wrote it, and nobody added to it."""
        with suppress(InputError, csv.Error):
            return bool(re.match(self.head, _head(path), re.DOTALL)) and self.is_intact(path)
        return False


def _head(path: Path) -> str:
    with suppress(OSError, EOFError, zlib.error), path.open("rb") as file:
        stream = gzip.open(file) if file.peek(2).startswith(GZIP_MAGIC) else file  # noqa: SIM115
        return stream.read(HEAD_BYTES).decode("utf-8-sig", "replace")
    return ""


def _header(*columns: str) -> str:
    """Match these columns however a spreadsheet has saved them since."""
    return '"?' + '"?[,;\t]"?'.join(columns)


def _rows(path: Path) -> Iterator[list[str]]:
    return csv.reader(raw_lines(path), delimiter=separator_for(path))


def _has_only_facts(path: Path) -> bool:
    def has_keys(value: object, always: tuple[str, ...], *sometimes: str) -> bool:
        return isinstance(value, dict) and tuple(k for k in value if k not in sometimes) == always

    return all(
        has_keys(fact, FACT_KEYS, "ended", "id", "verdict", "metadata")
        and fact.get("verdict", "accept") == "accept"
        and isinstance(fact["args"], dict)
        and all(has_keys(a, ARGUMENT_KEYS, "value", "id") for a in fact["args"].values())
        for _, fact in read_json_lines(path)
    )


def _ends_with(*endings: tuple[str, ...]) -> Callable[[Path], bool]:
    def is_intact(path: Path) -> bool:
        rows = _rows(path)
        header = next(rows)
        is_ours = any(tuple(header[-len(columns) :]) == columns for columns in endings)
        return is_ours and all(len(row) == len(header) for row in rows)

    return is_intact


def _is_backup(path: Path) -> bool:
    with suppress(zipfile.BadZipFile, KeyError, ValueError), zipfile.ZipFile(path) as archive:
        return "version" in json.loads(archive.read(BACKUP_MANIFEST))
    return False


FACTS = Kind(
    "file of facts",
    JSON_LINES,
    r'\{"relation": "[^\n]*?", "document": "[^\n]*?", "sentence": "',
    _has_only_facts,
)
FACT_TABLE = Kind(
    "table of facts",
    TABLES,
    _header("relation", "arg1", "arg2") + r"[^\n]*?" + _header(*FACT_COLUMNS),
    _ends_with(FACT_COLUMNS, (LAST_FACT_COLUMN,)),
)
RULES = Kind("rule file", JSON_LINES, r'\{"format": "relgraph-rules"')
SHEET = Kind("review sheet", TABLES, _header(*SHEET_COLUMNS), _ends_with(SHEET_COLUMNS))
GRAPHML = Kind(
    "GraphML export",
    (".graphml", ".xml"),
    r'<\?xml [^\n]*\n<graphml xmlns="[^"]*">\n(<key id="[^\n]*\n)*<graph edgedefault="directed">\n'
    r'(<node id="[a-z]+:|</graph>)',
)
REPORT = Kind("report", (".html", ".htm"), r"\s*<!DOCTYPE html>.{0,600}<title>relgraph report<")
ENGINE = Kind("file of engine weights", (".json",), r'\{\n  "format": \d+,\n  "aligner": ')
TEXTS = Kind("file of texts", JSON_LINES)  # known only by the ledger: it looks like a corpus
PLOT = Kind("plot", (".png", ".svg", ".pdf"))  # known only by the ledger
RELATIONS = Kind("draft of relations", (".toml",))  # known only by the ledger: users edit it
BACKUP = Kind("backup", (".zip",), "PK", _is_backup)

KINDS = (FACTS, FACT_TABLE, RULES, SHEET, GRAPHML, REPORT, ENGINE, TEXTS, PLOT, RELATIONS, BACKUP)
_TEXT_OUTPUT = re.compile("|".join(k.head for k in KINDS if k is not BACKUP), re.DOTALL)


def is_output(path: Path) -> bool:
    """Tell whether a file began as one of relgraph's text outputs, and so is no document."""
    return path.is_file() and bool(_TEXT_OUTPUT.match(_head(path)))


def suffix_of(path: object) -> str:
    """Return the ending that names a file's format, whether or not it is gzipped."""
    return Path(str(path).lower().removesuffix(".gz")).suffix


def separator_for(path: object) -> str:
    return "\t" if suffix_of(path) == ".tsv" else ","
