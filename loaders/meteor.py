"""METEOR paraphrase tables: three lines an entry, the probability, the phrase, its paraphrase."""

import math
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from relgraph.errors import InputError
from relgraph.loaders.textfile import read_lines
from relgraph.progress import SILENT, Progress

_LAYOUT = "an entry has three lines: probability, phrase, paraphrase"


class Paraphrase(NamedTuple):
    phrase: str
    paraphrase: str
    probability: float


def read_meteor(path: Path, progress: Progress = SILENT) -> Iterator[Paraphrase]:
    lines = read_lines(path, progress)
    for number, line in lines:
        try:
            probability = float(line)
        except ValueError:
            probability = math.nan
        if not 0 <= probability <= 1:
            raise InputError(path, number, f"expected a probability from 0 to 1; {_LAYOUT}")
        phrases = [" ".join(text.lower().split()) for _, text in islice(lines, 2)]
        if len(phrases) < 2:
            raise InputError(path, number, f"the last entry is cut short; {_LAYOUT}")
        yield Paraphrase(phrases[0], phrases[1], probability)
