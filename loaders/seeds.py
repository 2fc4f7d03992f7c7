"""Known facts, from a table."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from relgraph import limits
from relgraph.errors import InputError
from relgraph.loaders.relations import name_key
from relgraph.loaders.table import Row, column_key, read_table
from relgraph.progress import SILENT, Progress
from relgraph.records import Relation, Seed

ARGUMENTS = tuple(f"arg{number}" for number in range(1, limits.MAX_ROLES + 1))


def read_seeds(
    path: Path, relations: Iterable[Relation], progress: Progress = SILENT
) -> list[Seed]:
    """Return the distinct seeds of these relations. Those of others are named in a note."""
    known = {name_key(relation.name): relation for relation in relations}

    def is_seed(cells: list[str]) -> bool:
        return sum(map(bool, cells)) > limits.MIN_ROLES and name_key(cells[0]) in known

    seeds: dict[Seed, None] = {}
    unknown: Counter[str] = Counter()
    first_line: dict[str, int] = {}
    for row in read_table(path, ("relation",), ARGUMENTS, is_data=is_seed):
        name = row.require("relation")
        if relation := known.get(name_key(name)):
            seeds[_seed(row, relation)] = None
        else:
            unknown[name] += 1
            first_line.setdefault(name, row.line)
    others = ", ".join(
        f"{name!r} ({count:,} from line {first_line[name]})"
        for name, count in unknown.most_common(10)
    )
    if not seeds:
        wanted = ", ".join(relation.name for relation in known.values()) or "none are loaded"
        problem = f"has no seed of the relations ({wanted})" + (others and f", only of {others}")
        line = min(first_line.values(), default=None)
        raise InputError(path, line, f"{problem}; a row is relation,arg1,arg2")
    if unknown:
        progress.note(f"{path}: passed over seeds of unknown relations: {others}.")
    return list(seeds)


def _seed(row: Row, relation: Relation) -> Seed:
    roles = list(relation.all_roles)
    for column in ARGUMENTS[len(roles) :]:
        if row.get(column):
            raise row.error(
                f"{relation.name} has {len(roles)} roles, but {column} is {row.get(column)!r}; "
                "remove it, or put quotation marks around a name that holds the separator"
            )
    args = []
    for role, column in zip(roles, ARGUMENTS, strict=False):
        name = " ".join((row.get(column) or row.get(column_key(role))).split())
        if not name and role in relation.roles:
            raise row.error(f"no name for the role {role}; give it in a column headed {column}")
        args.append(name)
    while not args[-1]:
        args.pop()
    return Seed(relation.name, tuple(args))
