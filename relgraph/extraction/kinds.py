"""How likely a filler is to be of the kind that its role asks for: a film, a team, a person."""

from collections.abc import Iterable, Mapping, Sequence

from relgraph.probability import sigmoid
from relgraph.records import Relation
from relgraph.rules.cue import Cue, Feature, Symbol, role_key
from relgraph.rules.pattern import Pattern

_HINT_FLOOR = 0.35
_ABOUT_A_ROLE = frozenset(symbol for symbol in Symbol if symbol.fields[:1] == ("role",))


def kind_features(role: str, patterns: Iterable[Pattern], cues: Sequence[Cue]) -> list[Cue]:
    """What speaks of a filler's kind, if that is in doubt: its cues, and the words around it."""
    own = [cue for cue in cues if cue.symbol in _ABOUT_A_ROLE and cue.args[0] == role]
    if Symbol.PLAINLY_A_PERSON(role) in own:
        return []
    return [Symbol.KIND_BIAS(role), *(Symbol.KIND(role, each) for each in (*own, *patterns))]


def checked_roles(relation: Relation, weights: Mapping[Feature, float]) -> list[str]:
    """The roles whose kind was learned."""
    learned = {feature.get("of") for feature in weights if isinstance(feature, Cue)}
    roles = (role_key(relation, slot) for slot in range(len(relation.roles)))
    return [role for role in dict.fromkeys(roles) if role in learned]


def least_suitability(relation: Relation, role: str) -> float:
    """A type is a limit. A role's name is a hint, and so cannot outweigh a sure rule."""
    kind = list(relation.roles.values())[0 if role == "either" else int(role)]
    return _HINT_FLOOR if kind in ("ANY", "ORG") else 0.0


def suitabilities(
    relation: Relation,
    roles: list[str],
    weights: Mapping[Feature, float],
    patterns: Iterable[Pattern],
    cues: list[Cue],
) -> dict[str, float]:
    """Return, for each role in doubt, the share of its confidence that a match keeps."""
    doubted = {role: kind_features(role, patterns, cues) for role in roles}
    return {
        role: max(
            sigmoid(sum(filter(None, map(weights.get, its)))), least_suitability(relation, role)
        )
        for role, its in doubted.items()
        if its
    }
