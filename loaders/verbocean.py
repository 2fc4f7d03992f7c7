"""VerbOcean: one `verb [kind] verb :: score` a line."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from relgraph.errors import InputError
from relgraph.loaders.textfile import read_lines
from relgraph.progress import SILENT, Progress

_LINE = re.compile(r"([^\s\[]+)\s+\[([a-z-]+)\]\s+(\S+)\s+::\s+(-?\d+(?:\.\d+)?)")
_NO_RELATION = ("unk", "low-vol")  # pairs that VerbOcean looked at and could not label


class VerbRelation(NamedTuple):
    left: str
    kind: str  # similar, stronger-than, can-result-in, happens-before or opposite-of
    right: str
    score: float


def read_verbocean(path: Path, progress: Progress = SILENT) -> Iterator[VerbRelation]:
    for number, line in read_lines(path, progress):
        entry = line.strip().lower()
        if entry.startswith("#"):
            continue
        match = _LINE.fullmatch(entry)
        if not match:
            raise InputError(path, number, "expected a line like `wed [similar] marry :: 11.5`")
        left, kind, right, score = match.groups()
        if kind not in _NO_RELATION:
            yield VerbRelation(left, kind, right, float(score))
