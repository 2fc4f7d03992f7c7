"""The traits by which a pattern or a cue is judged before anything is learned.

A trait means the same in any relation, and has its weight in constants.json.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from relgraph.extraction.near_misses import PLAN_NOUNS
from relgraph.learning.role_nouns import kind_priors
from relgraph.records import Relation
from relgraph.resources.optional_imports import inflections
from relgraph.rules.cue import Cue, Feature, Symbol, role_key
from relgraph.rules.pattern import GAP, Pattern, flip, possible_lemmas
from relgraph.text.english.lists import word_list
from relgraph.text.english.nouns import noun_classes
from relgraph.text.english.words import SHARES
from relgraph.text.links.linked_tree import IS

_OFTEN = 0.25
# The argument by which cues of one symbol differ in the same way in every relation.
_TELLING_FIELD = {
    Symbol.PATH_LENGTH: "links",
    Symbol.LINK: "label",
    Symbol.BETWEEN: "text",
    Symbol.DISTANCE: "under",
    Symbol.MISTYPED: "label",
    Symbol.UNRESOLVED: "pronoun",
    Symbol.RESOLVED: "pronoun",
}
_DIRECTED = {Symbol.LINK_TO, Symbol.LINK_FROM, Symbol.LINKS, Symbol.FIRST_LINK, Symbol.LAST_LINK}
# A relation that is worded with one of these is about what the cue warns of.
_TOPICS = {
    Symbol.PART(): SHARES | word_list("cues.about_parts"),
    Symbol.PLAN(): PLAN_NOUNS | word_list("cues.about_plans"),
}
_OBJECT_SLOT: dict[tuple[str, ...], int] = {("<subj", ">obj"): 1, ("<obj", ">subj"): 0}


def general_traits(feature: Feature) -> dict[str, float]:
    """Return the traits that owe nothing to how the relation is worded.

    >>> general_traits(Symbol.RESOLVED("0", "they"))
    {'resolved': 1.0, 'resolved(they)': 1.0}
    """
    if isinstance(feature, Pattern):
        return {kind_of(feature): 1.0}
    traits = {feature.symbol.value: 1.0}
    if field := _TELLING_FIELD.get(feature.symbol):
        traits[f"{feature.symbol}({feature.get(field)})"] = 1.0
    return traits


def relation_priors(relation: Relation, base: Pattern | None) -> dict[Cue, str]:
    """The traits that depend on how the relation is worded."""
    if relation.pairs_phrases:
        # The share or the plan may be what fills the role, and "cases of X" are X.
        return kind_priors(relation)
    wording = " ".join([relation.name, *relation.roles, *relation.says]).lower()
    said = {lemma for word in re.findall(r"[^\W_]+", wording) for lemma in possible_lemmas(word)}
    beside_the_point = [cue for cue, topic in _TOPICS.items() if said.isdisjoint(topic)]
    traits = dict.fromkeys(beside_the_point, "beside_the_point") | kind_priors(relation)
    return traits | _object_priors(relation, base) if base else traits


def detour_priors(
    relation: Relation, known: Iterable[Pattern], cues: Iterable[Cue]
) -> dict[Cue, str]:
    """Doubt a role that is off a known verb's link, where something else is on it."""
    links = set()
    for pattern in known:
        if len(pattern.items) == 1 and not pattern.branches:
            links.add((role_key(relation, 0), pattern.items[0], flip(pattern.steps[0])))
            links.add((role_key(relation, 1), pattern.items[0], pattern.steps[1]))
    traits = {}
    for cue in cues:
        if cue.symbol is Symbol.DETOUR:
            role, verb, taken, passed = cue.args
            # "Acme opened in 1990" is about Acme, and "Acme opened a mill in 1990" is not.
            is_off = (role, verb, taken) not in links or (taken, passed) == (">subj", ">obj")
            if is_off and (role, verb, passed) in links:
                traits[cue] = "off_the_verbs_link"
    return traits


def state_priors(
    relation: Relation, known: Collection[Pattern], cues: Counter[Cue]
) -> dict[Cue, str]:
    """Where `says` tells of a deed, doubt what tells only of how things stand.

    That is another verb, if the corpus often has it in the present; and being a kind of body.
    """
    if not _is_a_deed(relation, next(iter(known), None)):
        return {}
    own = {item for pattern in known for item in pattern.items}
    states = []
    for cue, count in cues.items():
        if (item := cue.get("item")) in own:
            continue
        if cue.symbol is Symbol.PRESENT and count >= _OFTEN * cues[Symbol.ITEM(item)]:
            states.append(Symbol.ITEM(item))
        elif cue.symbol in (Symbol.LINK_TO, Symbol.LINK_FROM) and cue.get("step")[1:] == IS:
            states += [cue] * (noun_classes().get(item.name) == "org")
    return dict.fromkeys(states, "only_a_state")


def _is_a_deed(relation: Relation, base: Pattern | None) -> bool:
    """Whether `says` has a verb and its object, between names and only in the past."""
    if not base or base.steps not in _OBJECT_SLOT or relation.pairs_phrases:
        return False
    past = inflections().getInflection(base.items[0].name.partition("_")[0], "VBD")
    words = {word for says in relation.says for word in says.lower().split()}
    return not words.isdisjoint(past) and words.isdisjoint(("is", "are"))


def _object_priors(relation: Relation, base: Pattern) -> dict[Cue, str]:
    """To buy from someone, in a sale by them, or to buy their mill, is not to buy them."""
    if relation.symmetric:
        return {Symbol.OWNER(role_key(relation, 0)): "not_the_object"}
    slot = _OBJECT_SLOT.get(base.steps)
    if slot is None or base.branches or base.items[0].pos != "v":
        return {}
    cues = [
        Symbol.FIRST_LINK("<from"),
        Symbol.LAST_LINK(">from"),
        Symbol.OWNER(role_key(relation, slot)),
        Symbol.LAST_LINK(">by") if slot else Symbol.FIRST_LINK("<by"),
    ]
    return dict.fromkeys(cues, "not_the_object")


def kind_of(feature: Feature) -> str:
    """Return the kind by which a feature's weight may move more or less."""
    if isinstance(feature, Pattern):
        if feature.is_exact:
            return "detailed_rule" if feature.has_details else "exact_rule"
        return "row_rule" if feature.row else "gap_rule" if GAP in feature.steps else "class_rule"
    if feature.symbol in (Symbol.BIAS, Symbol.DETOUR):
        return feature.symbol.value
    is_directed = feature.symbol is Symbol.NAMED and feature.get("role") != "either"
    return "directed_cue" if is_directed or feature.symbol in _DIRECTED else "cue"
