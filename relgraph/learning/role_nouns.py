"""What the name of a role of type ANY says of its filler: a "film" is no town."""

from relgraph.records import THING, Relation
from relgraph.resources.optional_imports import inflections
from relgraph.rules.cue import Cue, Symbol, role_key
from relgraph.text.english.lists import word_list
from relgraph.text.english.nouns import noun_classes

_LIKELY_LABELS = {
    "person": ("PERSON", "ORG"),
    "org": ("ORG",),
    "place": ("PLACE", "FAC"),
    "work": ("WORK",),
    "thing": ("PRODUCT",),
    "event": ("EVENT",),
}
_PLACEHOLDERS = word_list("cues.placeholders")


def role_noun(relation: Relation, role: str) -> str:
    """What a role of type ANY holds, where its name says so: "film", "product", "prize"."""
    noun = role.lower().replace("_", " ").strip("0123456789 ")
    head = noun.rpartition(" ")[2]
    is_noun = head in noun_classes() or "NOUN" in inflections().getAllLemmas(head)
    is_telling = is_noun and len(noun) > 2 and noun not in _PLACEHOLDERS
    return noun if relation.roles.get(role) == "ANY" and is_telling else ""


def kind_noun(relation: Relation, role: str) -> str:
    """A role's name, where it says more than its type: a "team" is more than an organisation."""
    is_narrower = noun_classes().get(role) == "org" and not role.startswith("org")
    return role if relation.roles[role] == "ORG" and is_narrower else role_noun(relation, role)


def type_noun(relation: Relation, role: str) -> str:
    """A noun for a role's type: "place", "drug". A thing, and a list of types, have none."""
    kind = relation.roles[role]
    return "" if kind == THING or "|" in kind else kind.lower().replace("_", " ")


def checked_noun(relation: Relation, role: str) -> str:
    """The kind that a role's fillers are checked for."""
    if relation.symmetric:
        return ""
    if relation.roles[role] == "PERSON":
        return "person"
    return kind_noun(relation, role)


def kind_priors(relation: Relation) -> dict[Cue, float]:
    weights: dict[Cue, float] = {}
    for slot, role in enumerate(relation.roles):
        if noun := role_noun(relation, role):
            kind, key = noun_classes().get(noun.rpartition(" ")[2], ""), role_key(relation, slot)
            for symbol, expected in (
                (Symbol.TAGGED, _by_label(kind)),
                (Symbol.NOUN_CLASS, _by_noun_class(kind)),
                (Symbol.SURELY, _by_sure_label(kind)),
            ):
                weights |= {symbol(key, value): weight for value, weight in expected.items()}
            if kind == "work":
                weights[Symbol.UNMARKED_MODIFIER(key)] = -1.5
    return weights


def _by_label(kind: str) -> dict[str, float]:
    """`kind` is empty for an abstract noun, which is at least no person and no place."""
    others = ("PERSON", "ORG", "WORK", "EVENT") if kind else ("PERSON",)
    unlikely = dict.fromkeys(_LIKELY_LABELS["place"], -1.2) | dict.fromkeys(others, -0.5)
    return unlikely | dict.fromkeys(_LIKELY_LABELS.get(kind, ()), 0.5)


def _by_noun_class(kind: str) -> dict[str, float]:
    weights = {
        other: 0.7 if other == kind or {other, kind} == {"person", "org"} else -0.3
        for other in (_LIKELY_LABELS if kind else ("person", "org"))
    }
    if kind != "place":
        weights["place"] = -1.0
    if kind and kind != "work":
        weights["work"] = -1.2
    return weights


def _by_sure_label(kind: str) -> dict[str, float]:
    weights = {} if kind == "place" else {"PLACE": -2.0}
    if kind not in ("person", "org"):
        weights |= {"PERSON": -3.0, "ORG": -1.5 if kind == "work" else -0.4}
    return weights
