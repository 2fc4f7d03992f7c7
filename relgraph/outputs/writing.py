"""Write an output. It may replace only one of its own kind, to which nobody has added anything."""

import gzip
import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TextIO, cast

from relgraph.errors import InputError
from relgraph.files import replacing
from relgraph.outputs.kinds import KINDS, Kind, suffix_of
from relgraph.terminal import StandardOutput

# A name with one of these endings promises a format. Any other name takes any output.
FORMAT_SUFFIXES = {
    *(suffix for kind in KINDS for suffix in kind.suffixes),
    *(".xlsx", ".xlsm", ".xls", ".ods", ".numbers", ".docx", ".doc", ".odt", ".rtf", ".pptx"),
    *(".parquet", ".feather", ".arrow", ".avro", ".pkl", ".sqlite", ".db", ".sql", ".cypher"),
    *(".yaml", ".yml", ".gexf", ".gml", ".dot", ".rdf", ".ttl", ".jpg", ".jpeg", ".gif"),
    *(".tar", ".tgz", ".bz2", ".xz", ".zst", ".7z"),
}

type Output = Path | str | io.StringIO | None


def is_stdout(path: Path | str | None) -> bool:
    return path is None or str(path) == "-"


def check_output(path: Path | str | None, kind: Kind, inputs: Iterable[object] = ()) -> None:
    """Fail now, not after an hour's work, if an output of this kind may not go to `path`."""
    if path is None or is_stdout(path):
        return
    path = Path(path)
    given = {Path(each).resolve() for each in inputs if isinstance(each, Path | str)}
    if path.resolve() in given:
        raise InputError(path, None, "this is also an input; name another file")
    if path.is_dir():
        raise InputError(path, None, "this is a folder; name a file")
    if not path.parent.is_dir():
        raise InputError(path.parent, None, "there is no such folder; create it first")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(path, None, "there is no permission to write here")
    if path.is_file() and path.stat().st_size:
        _check_replaceable(path, kind)
    if suffix_of(path) in FORMAT_SUFFIXES.difference(kind.suffixes):
        problem = f"a {kind.noun} is no {suffix_of(path)} file; end the name in {kind.suffixes[0]}"
        raise InputError(path, None, problem)


@contextmanager
def output_file(path: Path | str, kind: Kind) -> Iterator[Path]:
    """Yield a draft, which takes the place of `path` once the block has ended well."""
    from relgraph.outputs import ledger

    check_output(path, kind)
    path = Path(path)
    if path.exists() and not path.is_file():  # a pipe or a device cannot be renamed over
        yield path
        return
    checked = _last_change(path)
    with replacing(path) as draft:
        yield draft
        if _last_change(path) != checked:  # someone saved it while we worked
            check_output(path, kind)
        ledger.record(draft, path, kind.noun)


@contextmanager
def output_stream(path: Output, kind: Kind) -> Iterator[TextIO]:
    """As `output_file`, for text. A name in .gz is gzipped, and None or "-" is standard output."""
    if isinstance(path, io.StringIO):
        yield path
        return
    if path is None or is_stdout(path):
        yield cast(TextIO, StandardOutput()) if sys.stdout.isatty() else sys.stdout
        return
    with output_file(path, kind) as draft, draft.open("wb") as file, ExitStack() as stack:
        packed = str(path).lower().endswith(".gz")
        binary = gzip.GzipFile("", "wb", 6, file, mtime=0) if packed else file
        yield stack.enter_context(io.TextIOWrapper(binary, "utf-8", newline=""))


def _check_replaceable(path: Path, kind: Kind) -> None:
    from relgraph.outputs import ledger

    written_as, was_written = ledger.history(path)
    if kind.noun in written_as or (not was_written and kind.has(path)):
        return
    if was_written and not written_as:
        problem = "it has been changed since relgraph wrote it"
    else:
        problem = f"it exists, and is no {kind.noun} as relgraph writes one"
    raise InputError(path, None, f"{problem}; name another file, or delete this one first")


def _last_change(path: Path) -> int | None:
    return path.stat().st_mtime_ns if path.exists() else None
