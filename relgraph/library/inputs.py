"""What the user has told the workspace. Lists are kept by the file that they came from."""

from dataclasses import dataclass
from typing import Any

from relgraph.library.database import Library
from relgraph.records import Alias, Candidate, Labels, Relation, Rule, Seed


@dataclass(frozen=True)
class Defined:
    relation: Relation
    source: str


def definitions(library: Library) -> dict[str, Defined]:
    return dict(sorted(library.all("relation", Defined).items()))


def relations(library: Library) -> list[Relation]:
    return [defined.relation for defined in definitions(library).values()]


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


def verdicts(library: Library, relation: str) -> dict[Rule, bool]:
    """Return the copy of the graph's verdicts that outlives the graph."""
    return dict(library.get("verdicts", relation, list[tuple[Rule, bool]]) or ())


def save_verdicts(library: Library, relation: str, judged: dict[Rule, bool]) -> None:
    library.put("verdicts", relation, sorted(judged.items(), key=lambda item: item[0].pattern))


def imported_rules(library: Library, relation: str) -> dict[str, list[Candidate]]:
    """Return the rules that were given to a relation, by their source."""
    return dict(sorted(library.all(f"imported:{relation}", list[Candidate]).items()))


def imported_stamps(library: Library, relation: str) -> list[str]:
    return library.stamps(f"imported:{relation}")


def save_imported_rules(
    library: Library, relation: str, source: str, candidates: list[Candidate]
) -> None:
    """Replace the rules from one source."""
    if candidates:
        library.put(f"imported:{relation}", source, candidates)
    else:
        library.drop(f"imported:{relation}", source)


def _from_all_files(library: Library, kind: str, shape: Any) -> list[Any]:
    return [item for items in library.all(kind, shape).values() for item in items]
