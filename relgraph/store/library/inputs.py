"""What the user has told the workspace. Lists are kept by the file that they came from."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from relgraph.records import Alias, Candidate, Labels, ListedEntity, Relation, Rule, Seed
from relgraph.store.library.database import Library

SYNONYMS = "synonyms"  # stands where imported rules have their file
REVIEW = "review"  # and this, where aliases have theirs
GoldEdges = list[tuple[str, str]]
# The records that are named by their file.
BY_FILE = "kind IN ('seeds', 'labels', 'aliases', 'entities') OR kind LIKE 'imported:%'"


@dataclass(frozen=True)
class Defined:
    relation: Relation
    source: str


@dataclass(frozen=True)
class Judged:
    """A verdict. The rule's slots are numbered by `roles`, as the relation then had them."""

    roles: tuple[str, ...]
    rule: Rule
    accept: bool


@dataclass(frozen=True)
class Imported:
    """The rules of one source, with their slots numbered by `roles`."""

    roles: tuple[str, ...]
    candidates: list[Candidate]


def definitions(library: Library) -> dict[str, Defined]:
    return dict(sorted(library.all("relation", Defined).items()))


def relations(library: Library) -> list[Relation]:
    return [defined.relation for defined in definitions(library).values()]


def files(library: Library) -> list[str]:
    """Return the files that gave relations, seeds, labels, aliases and rules."""
    defining = [defined.source for defined in definitions(library).values()]
    listed = (name for (name,) in library.sql.execute(f"SELECT name FROM records WHERE {BY_FILE}"))
    return [name for name in (*defining, *listed) if os.path.isabs(name)]


def move_files(library: Library, moves: Mapping[str, str]) -> None:
    """Remember files under other paths. The records keep their order."""
    for name, defined in definitions(library).items():
        if defined.source in moves:
            library.put("relation", name, Defined(defined.relation, moves[defined.source]))
    for old, columns in library.all("columns", dict[str, str]).items():
        if old in moves:
            library.put("columns", moves[old], columns)
    # Where a file was loaded under both paths, what it gave under the new one is the later.
    for old in moves.keys() & files(library):
        where = f"WHERE name = ? AND ({BY_FILE})"
        library.sql.execute(f"UPDATE OR IGNORE records SET name = ? {where}", (moves[old], old))
        library.sql.execute(f"DELETE FROM records {where}", (old,))


def seeds(library: Library) -> list[Seed]:
    distinct = set(_from_all_files(library, "seeds", list[Seed]))
    return sorted(distinct, key=lambda seed: (seed.relation, seed.args))


def labels(library: Library) -> list[Labels]:
    distinct = {repr(each): each for each in _from_all_files(library, "labels", list[Labels])}
    return [distinct[key] for key in sorted(distinct)]


def drop_labels(library: Library, document_ids: set[str]) -> None:
    for source, judged in library.all("labels", list[Labels]).items():
        library.put("labels", source, [each for each in judged if each.id not in document_ids])


def aliases(library: Library) -> list[Alias]:
    """Return the aliases in the order of loading: the last one for a name counts."""
    return _from_all_files(library, "aliases", list[Alias])


def listed_entities(library: Library) -> list[ListedEntity]:
    return _from_all_files(library, "entities", list[ListedEntity])


def verdicts(library: Library, relation: str) -> list[Judged]:
    """Return all the verdicts ever given under a relation's name, the latest last."""
    return library.get("verdicts", relation, list[Judged]) or []


def save_verdicts(library: Library, relation: str, judged: list[Judged]) -> None:
    library.put("verdicts", relation, judged)


def imported_rules(library: Library, relation: str) -> dict[str, Imported]:
    """Return the rules that were given to a relation, by their source."""
    return dict(sorted(library.all(f"imported:{relation}", Imported).items()))


def gold_graph(library: Library, relation: str) -> GoldEdges | None:
    return library.get("gold", relation, GoldEdges)


def imported_stamps(library: Library, relation: str) -> list[str]:
    return library.stamps(f"imported:{relation}")


def save_imported_rules(library: Library, relation: str, source: str, rules: Imported) -> None:
    """Replace the rules from one source."""
    if rules.candidates:
        library.put(f"imported:{relation}", source, rules)
    else:
        library.drop(f"imported:{relation}", source)


def _from_all_files(library: Library, kind: str, shape: Any) -> list[Any]:
    return [item for items in library.all(kind, shape).values() for item in items]
