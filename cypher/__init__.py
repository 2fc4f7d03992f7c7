"""Every query, one to a file, named for what it does."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
LARGEST_INDEX = 2**31 - 1  # of a list, in Cypher


@cache
def query(name: str) -> str:
    """Return the text of a query, such as "facts/write" or "analyst/top_rules"."""
    text = (FOLDER / f"{name}.cypher").read_text("utf-8")
    return re.sub(r"(?m)^// include (\S+)$", lambda line: query(line[1]), text)


def with_names(text: str, names: Mapping[str, str | Sequence[str]]) -> str:
    """Put labels or an edge type in place of `:$TYPE` or the like.

    Cypher's own `$()` gives all of a query's edges one type on some servers (neo4j/neo4j#13597).

    >>> with_names("MATCH (n:$LABELS)", {"LABELS": ["Fact", "My `own`"]})
    'MATCH (n:`Fact`:`My ``own```)'
    """

    def quoted(placeholder: re.Match[str]) -> str:
        given = names[placeholder[1]]
        # Cypher reads a \\u escape even between backticks.
        return "".join(
            ":`{}`".format(name.replace("\\", "\\u005C").replace("`", "``"))
            for name in ([given] if isinstance(given, str) else given)
        )

    return re.sub(r":\$([A-Z]+)", quoted, text)


def query_names(folder: str) -> list[str]:
    """Return the names of the queries in one folder, in order."""
    return sorted(f"{folder}/{path.stem}" for path in (FOLDER / folder).glob("*.cypher"))
