"""Which names stand for which entity, from a table."""

from pathlib import Path

from relgraph.loaders.table import read_table
from relgraph.records import Alias


def read_aliases(path: Path) -> list[Alias]:
    """Return the distinct aliases. One name cannot stand for two entities."""
    entities: dict[str, tuple[str, int]] = {}
    for row in read_table(path, ("name", "entity")):
        name, entity = (" ".join(row.require(column).split()) for column in ("name", "entity"))
        first, line = entities.setdefault(name, (entity, row.line))
        if first != entity:
            raise row.error(f"{name!r} is {entity!r} here but {first!r} on line {line}; keep one")
    return [Alias(name, entity) for name, (entity, _) in entities.items()]
