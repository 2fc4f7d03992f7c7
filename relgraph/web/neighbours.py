"""Place an entity's neighbours in a column beside it."""

from collections.abc import Iterable
from typing import NamedTuple

from relgraph.store.graph.findings import GraphFact

MOST = 8
ROW = 44  # pixels


class Neighbour(NamedTuple):
    id: str
    name: str
    relation: str
    is_second: bool  # it has the second role, so the arrow points at it
    y: int


def neighbours(entity_id: str, facts: Iterable[GraphFact]) -> list[Neighbour]:
    found: dict[str, Neighbour] = {}
    for fact in facts:
        for place, (role, id) in enumerate(fact.entity_ids.items()):
            if fact.asserted and id != entity_id and id not in found and len(found) < MOST:
                y = ROW * len(found) + ROW // 2
                found[id] = Neighbour(id, fact.entities[role], fact.relation, place > 0, y)
    return list(found.values())
