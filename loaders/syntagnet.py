"""SyntagNet: two WordNet 3.0 offsets, then the lemma and part of speech of each."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from relgraph.errors import InputError
from relgraph.loaders.textfile import read_lines
from relgraph.progress import SILENT, Progress
from relgraph.records import Word

_LINE = re.compile(r"(\d{8})[nvars]\s+(\d{8})[nvars]\s+(\S+)\s+([nvar])\s+(\S+)\s+([nvar])")


class Collocate(NamedTuple):
    word: Word
    offset: int


def read_syntagnet(
    path: Path, progress: Progress = SILENT
) -> Iterator[tuple[Collocate, Collocate]]:
    for number, line in read_lines(path, progress):
        entry = line.replace('"', "").strip().lower()  # spreadsheets add quotes
        if entry.startswith("#"):
            continue
        match = _LINE.fullmatch(entry)
        if not match:
            raise InputError(
                path,
                number,
                "expected six columns between tabs, like `00967098v 06642138n report v news n`",
            )
        left_offset, right_offset, left, left_pos, right, right_pos = match.groups()
        yield (
            Collocate((left, left_pos), int(left_offset)),
            Collocate((right, right_pos), int(right_offset)),
        )
