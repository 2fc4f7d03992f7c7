"""Put a restored workspace's files in place of the present ones, all or none, even if killed."""

import json
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from relgraph.files import replacing

STAGING = "backup.partial"
ASIDE = "before-restore"
PLAN = "moves.json"


@contextmanager
def staging_folder(home: Path) -> Iterator[Path]:
    """Yield an empty folder on the workspace's disk, so that a move out of it is a rename."""
    clear_leftovers(home)
    (home / STAGING).mkdir(mode=0o700)
    try:
        yield home / STAGING
    finally:
        clear_leftovers(home)


def exchange(home: Path, parts: Sequence[str]) -> None:
    """Move these parts aside, and those of the staging folder in."""
    (home / ASIDE / "neo4j").mkdir(parents=True)
    (home / ASIDE).chmod(0o700)
    moves = [(part, f"{ASIDE}/{part}") for part in parts if (home / part).exists()]
    moves += [(f"{STAGING}/{part}", part) for part in parts if (home / STAGING / part).exists()]
    with replacing(home / ASIDE / PLAN) as draft:
        draft.write_text(json.dumps(moves), "utf-8")
    for source, target in moves:
        (home / source).rename(home / target)
    (home / ASIDE / PLAN).unlink()  # from here on, the restore stands


def has_leftovers(home: Path) -> bool:
    return (home / STAGING).exists() or (home / ASIDE).exists()


def clear_leftovers(home: Path) -> None:
    """Undo an exchange that is not whole, and remove what it staged or set aside."""
    plan = home / ASIDE / PLAN
    if plan.exists():
        moves = json.loads(plan.read_text("utf-8"))
        while moves:
            source, target = (home / each for each in moves.pop())
            if target.exists() and not source.exists():
                target.rename(source)
            with replacing(plan) as draft:  # undone twice, a move would take the old part away
                draft.write_text(json.dumps(moves), "utf-8")
    if (home / STAGING / "neo4j").exists():
        from relgraph.store.server.lifecycle import Server

        Server(home / STAGING).stop()
    for folder in (ASIDE, STAGING):
        shutil.rmtree(home / folder, ignore_errors=True)
