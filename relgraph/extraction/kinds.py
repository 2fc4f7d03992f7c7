"""How likely a filler is to be of the kind that its role asks for: a film, a team, a person."""

import math
from collections.abc import Iterable, Mapping, Sequence

from relgraph.extraction.cues import PLAINLY_A_PERSON, role_name
from relgraph.records import Relation

KIND = "kind: "


def kind_feature(cue: str) -> str:
    return KIND + cue.removeprefix("cue: ")


def kind_features(role: str, patterns: Iterable[str], cues: Sequence[str]) -> list[str]:
    """What speaks of a filler's kind, if that is in doubt: its cues, and the words around it."""
    about = f"cue: {role} "
    if about + PLAINLY_A_PERSON in cues:
        return []
    own = [kind_feature(cue) for cue in cues if cue.startswith(about)]
    return [KIND + role, *own, *(f"{KIND}{role} in {pattern}" for pattern in patterns)]


def checked_roles(relation: Relation, weights: Mapping[str, float]) -> list[str]:
    """The roles whose kind was learned."""
    roles = (role_name(relation, slot) for slot in range(len(relation.roles)))
    return [role for role in roles if any(name.startswith(KIND + role) for name in weights)]


def suitability(
    roles: list[str], weights: Mapping[str, float], patterns: Iterable[str], cues: list[str]
) -> float:
    doubted = filter(None, (kind_features(role, patterns, cues) for role in roles))
    return math.prod(probability(sum(filter(None, map(weights.get, one)))) for one in doubted)


def probability(log_odds: float) -> float:
    return 1 / (1 + math.exp(min(-log_odds, 50)))
