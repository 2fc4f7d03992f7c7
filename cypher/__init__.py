"""Every query, one to a file, named for what it does."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
LARGEST_INDEX = 2**31 - 1  # of a list, in Cypher


@cache
def query(name: str) -> str:
    """Return the text of a query, such as "write_facts" or "analyst/top_rules"."""
    return (FOLDER / f"{name}.cypher").read_text("utf-8")


def query_names(folder: str) -> list[str]:
    """Return the names of the queries in one folder, in order."""
    return sorted(f"{folder}/{path.stem}" for path in (FOLDER / folder).glob("*.cypher"))
