"""Offer entities that may be one, and join them by an alias."""

from collections.abc import Iterable
from dataclasses import dataclass

from relgraph.extraction.entities.duplicates import REASONS, SAME, likely_pairs
from relgraph.pipeline.graph_facts import refresh_graph_facts
from relgraph.pipeline.inputs.relations import loaded_relations
from relgraph.records import Alias, digest
from relgraph.store.graph.entities import Named, read_names
from relgraph.store.library.inputs import REVIEW
from relgraph.text import names
from relgraph.workspace import Workspace


@dataclass(frozen=True)
class Duplicate:
    entity: Named
    other: Named  # which would take the first's name
    reason: str

    @property
    def id(self) -> str:
        return digest(*sorted((self.entity.id, self.other.id)))

    @property
    def aliases(self) -> list[Alias]:
        """A surname or a unit's name is joined only in the documents where it was seen."""
        name, kind = self.other.name, self.other.type
        is_local = (
            names.is_bare(names.person_words(name)) if kind == "PERSON" else names.is_generic(name)
        )
        if not is_local:
            return [Alias(name, self.entity.name)]
        sides = (self.other, self.entity) if self.reason == SAME else (self.other,)
        return [Alias(each.name, self.entity.name, id) for each in sides for id in each.documents]


def likely_duplicates(workspace: Workspace, limit: int = 20) -> list[Duplicate]:
    """Return pairs of entities that may be one, the likeliest first, but for those kept apart."""
    loaded_relations(workspace)
    named = sorted(read_names(workspace.graph), key=lambda each: (-each.facts, each.name, each.id))
    found: dict[str, Duplicate] = {}
    for first, second, reason in likely_pairs([(each.name, each.type) for each in named]):
        entity, other = sorted((named[first], named[second]), key=lambda each: not each.external_id)
        is_a_surname = reason == SAME and entity.type == "PERSON"  # as often two people as one
        pair = Duplicate(entity, other, reason)
        if not (other.external_id or is_a_surname):
            found.setdefault(pair.id, pair)

    def rank(pair: Duplicate) -> tuple[int, int, str]:
        return REASONS.index(pair.reason), -pair.entity.facts - pair.other.facts, pair.id

    return not_kept_apart(workspace, sorted(found.values(), key=rank))[:limit]


def not_kept_apart(workspace: Workspace, pairs: Iterable[Duplicate]) -> list[Duplicate]:
    apart = workspace.library.all("apart", bool)
    return [pair for pair in pairs if pair.id not in apart]


def judge_duplicates(
    workspace: Workspace, verdicts: Iterable[tuple[Duplicate, bool | None]]
) -> None:
    """Join pairs, or with False offer them no more. None takes either back."""
    library = workspace.library
    with workspace.writing():
        with library.transaction():
            aliases = library.get("aliases", REVIEW, list[Alias]) or []
            for pair, join in verdicts:
                aliases = [each for each in aliases if each not in pair.aliases]
                aliases += pair.aliases if join else []
                library.drop("apart", pair.id)
                if join is False:
                    library.put("apart", pair.id, True)
            library.put("aliases", REVIEW, aliases)
        refresh_graph_facts(workspace)
