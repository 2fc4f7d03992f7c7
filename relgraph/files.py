"""Write a file whole or not at all."""

import glob
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield an empty draft, which takes the place of `path` once the block has ended well."""
    path = path.resolve()
    _remove_dead_drafts(path)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(b"")
        if path.exists():
            shutil.copymode(path, draft)
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def keep_private(path: Path) -> None:
    """Take away whatever rights others have to a file or a folder, if it is there and ours."""
    with suppress(OSError):
        if (mode := path.stat().st_mode) & 0o077:
            path.chmod(mode & 0o700)


def _remove_dead_drafts(path: Path) -> None:
    """Clear up after a writer that was killed."""
    for draft in path.parent.glob(f".{glob.escape(path.name)}.*.part"):
        import psutil

        writer = draft.stem.removeprefix(f".{path.name}.")
        if writer.isdecimal() and not psutil.pid_exists(int(writer)):
            draft.unlink(missing_ok=True)
