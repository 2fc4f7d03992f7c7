"""Write a file whole or not at all."""

import errno
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO


def is_stdout(path: Path | str | None) -> bool:
    return path is None or str(path) == "-"


def check_output(path: Path | str | None, inputs: Iterable[object] = ()) -> None:
    """Fail now, not after an hour's work, if `path` cannot be written or is among `inputs`."""
    if path is None or is_stdout(path):
        return
    path = Path(path)
    if any(
        isinstance(each, Path | str) and Path(each).resolve() == path.resolve() for each in inputs
    ):
        raise OSError(errno.EEXIST, "This is also an input; name another file.", str(path))
    if path.is_dir():
        raise OSError(errno.EISDIR, "This is a folder; name a file.", str(path))
    if not path.parent.is_dir():
        raise OSError(errno.ENOENT, "No such folder; create it first.", str(path.parent))
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise OSError(errno.EACCES, "No permission to write here.", str(path))


@contextmanager
def replacing(path: Path | str | None) -> Iterator[TextIO]:
    """Yield a UTF-8 stream that takes the place of `path` once the block has ended well.

    None or "-" is standard output.
    """
    if path is None or is_stdout(path):
        yield sys.stdout
        return
    check_output(path)
    path = Path(path)
    if path.exists() and not path.is_file():  # a pipe or a device cannot be renamed over
        with path.open("w", encoding="utf-8", newline="") as stream:
            yield stream
        return
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("w", encoding="utf-8", newline="") as stream:
            if path.exists():
                shutil.copymode(path, draft)
            yield stream
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
