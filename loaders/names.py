"""The user's own list of things, from a table."""

import re
from pathlib import Path
from unicodedata import normalize

from relgraph.errors import InputError
from relgraph.loaders.table import column_key, read_table


def read_names(path: Path, kind: str) -> list[str]:
    """Return the names and aliases in a table, less the rows whose `type` is another."""
    names: dict[str, None] = {}
    for row in read_table(path, ("name",), ("type", "aliases"), may_be_one_column=True):
        if column_key(normalize("NFKC", row.get("type") or kind)) == column_key(kind):
            written = [row.require("name"), *re.split("[|;]", row.get("aliases"))]
            names |= dict.fromkeys(" ".join(name.split()) for name in written if name.strip())
    if not names:
        raise InputError(path, None, f"has no name of the type {kind}; add rows under the header")
    return list(names)
