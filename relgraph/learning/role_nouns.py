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


def kind_priors(relation: Relation) -> dict[Cue, str]:
    traits: dict[Cue, str] = {}
    for slot, role in enumerate(relation.roles):
        if noun := role_noun(relation, role):
            kind, key = noun_classes().get(noun.rpartition(" ")[2], ""), role_key(relation, slot)
            for symbol, expected in (
                (Symbol.TAGGED, _by_label(kind)),
                (Symbol.NOUN_CLASS, _by_noun_class(kind)),
                (Symbol.SURELY, _by_sure_label(kind)),
            ):
                traits |= {symbol(key, value): trait for value, trait in expected.items()}
            if kind == "work":
                traits[Symbol.UNMARKED_MODIFIER(key)] = "unmarked_title"
    return traits


def _by_label(kind: str) -> dict[str, str]:
    """`kind` is empty for an abstract noun, which is at least no person and no place."""
    others = ("PERSON", "ORG", "WORK", "EVENT") if kind else ("PERSON",)
    traits = dict.fromkeys(_LIKELY_LABELS["place"], "tagged_a_place")
    traits |= dict.fromkeys(others, "tagged_otherwise")
    return traits | dict.fromkeys(_LIKELY_LABELS.get(kind, ()), "tagged_as_named")


def _by_noun_class(kind: str) -> dict[str, str]:
    traits = {
        other: "called_as_named"
        if other == kind or {other, kind} == {"person", "org"}
        else "called_otherwise"
        for other in (_LIKELY_LABELS if kind else ("person", "org"))
    }
    if kind != "place":
        traits["place"] = "called_a_place"
    if kind and kind != "work":
        traits["work"] = "called_a_work"
    return traits


def _by_sure_label(kind: str) -> dict[str, str]:
    traits = {} if kind == "place" else {"PLACE": "surely_a_place"}
    if kind not in ("person", "org"):
        traits |= {
            "PERSON": "surely_a_person",
            "ORG": "a_body_for_a_work" if kind == "work" else "surely_a_body",
        }
    return traits
