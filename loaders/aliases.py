"""Which names stand for which entity, from a table."""

from pathlib import Path

from relgraph.loaders.table import read_table
from relgraph.records import Alias


def read_aliases(path: Path) -> list[Alias]:
    """Return the distinct aliases. In one document, a name cannot stand for two entities."""
    aliases: dict[tuple[str, str], tuple[str, int]] = {}
    for row in read_table(path, ("name", "entity"), ("document",)):
        name, entity = (" ".join(row.require(column).split()) for column in ("name", "entity"))
        first, line = aliases.setdefault((name, row.get("document")), (entity, row.line))
        if first != entity:
            problem = f"{name!r} is {entity!r} here but {first!r} on line {line}"
            raise row.error(f"{problem}; keep one, or say in a column `document` where each holds")
    return [Alias(name, entity, document) for (name, document), (entity, _) in aliases.items()]
