"""A workspace's copies of its lexicons, so that `wsd` and `rte` need no server to use them."""

import gzip
import hashlib
import json
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import get_args

from relgraph.errors import InputError
from relgraph.files import keep_private
from relgraph.semantics.records import Entry

LEXICONS = "lexicons"  # their folder in the workspace
_KINDS = {kind.__name__: kind for kind in get_args(Entry)}


def copies(home: Path, source: str = "*") -> list[Path]:
    return sorted((home / LEXICONS).glob(f"{source}-*.jsonl.gz"))


@contextmanager
def storing(home: Path, source: str, entries: Iterable[Entry]) -> Iterator[Path]:
    """Yield a draft copy of the entries, and keep it if the block ends well.

    A copy is named after its content, so the same lexicon is kept once.
    """
    folder = home / LEXICONS
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    keep_private(folder)
    draft, checksum = folder / f"{os.getpid()}.part", hashlib.blake2b(digest_size=10)
    try:
        with gzip.open(draft, "wt", compresslevel=1, encoding="ascii") as copy:
            for entry in entries:
                line = json.dumps([type(entry).__name__, *entry]) + "\n"
                copy.write(line)
                checksum.update(line.encode())
        yield draft
        draft.replace(folder / f"{source}-{checksum.hexdigest()}.jsonl.gz")
    finally:
        draft.unlink(missing_ok=True)


def read_copy(path: Path) -> Iterator[Entry]:
    try:
        with gzip.open(path, "rt", encoding="ascii") as copy:
            for kind, *fields in map(json.loads, copy):
                yield _KINDS[kind](*fields)
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError) as error:
        problem = f"this copy of a lexicon is damaged ({error}); load the lexicon again"
        raise InputError(path, None, problem) from error


def read_source(home: Path, source: str) -> Iterator[Entry]:
    """Yield the entries of every lexicon that was loaded in one format."""
    for path in copies(home, source):
        yield from read_copy(path)
