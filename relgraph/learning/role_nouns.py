"""What the name of a role of type ANY says of its filler: a "film" is no town."""

from relgraph.extraction.cues import UNMARKED_MODIFIER, role_name
from relgraph.records import Relation
from relgraph.resources.optional_imports import inflections
from relgraph.text.english.nouns import noun_classes
from relgraph.text.english.words import words

_LIKELY_LABELS = {
    "person": ("PERSON", "ORG"),
    "org": ("ORG",),
    "place": ("PLACE", "FAC"),
    "work": ("WORK",),
    "thing": ("PRODUCT",),
    "event": ("EVENT",),
}
_PLACEHOLDERS = words(
    """entity thing item subject object head tail source target argument arg name other first second
    value topic part whole left right"""
)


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


def checked_noun(relation: Relation, role: str) -> str:
    """The kind that a role's fillers are checked for."""
    if relation.symmetric:
        return ""
    if relation.roles[role] == "PERSON":
        return "person"
    return kind_noun(relation, role)


def kind_priors(relation: Relation) -> dict[str, float]:
    weights: dict[str, float] = {}
    for slot, role in enumerate(relation.roles):
        if noun := role_noun(relation, role):
            cue = f"cue: {role_name(relation, slot)} is"
            kind = noun_classes().get(noun.rpartition(" ")[2], "")
            weights |= {f"{cue} {rest}": weight for rest, weight in _expected(kind).items()}
    return weights


def _expected(kind: str) -> dict[str, float]:
    """`kind` is empty for an abstract noun, which is at least no person and no place."""
    weights = {f"tagged {label}": -1.2 for label in _LIKELY_LABELS["place"]}
    others = ("PERSON", "ORG", "WORK", "EVENT") if kind else ("PERSON",)
    weights |= {f"tagged {label}": -0.5 for label in others}
    weights |= {f"tagged {label}": 0.5 for label in _LIKELY_LABELS.get(kind, ())}
    for other in _LIKELY_LABELS if kind else ("person", "org"):
        is_alike = other == kind or {other, kind} == {"person", "org"}
        weights[f"some {other}"] = 0.7 if is_alike else -0.3
    if kind != "place":
        weights |= {"some place": -1.0, "surely PLACE": -2.0}
    if kind and kind != "work":
        weights["some work"] = -1.2
    if kind not in ("person", "org"):
        weights |= {"surely PERSON": -3.0, "surely ORG": -0.4}
    if kind == "work":
        weights |= {UNMARKED_MODIFIER: -1.5, "surely ORG": -1.5}
    return weights
