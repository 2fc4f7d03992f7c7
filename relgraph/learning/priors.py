"""What is expected of a pattern or a cue in any relation, before anything is learned."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache

from relgraph.extraction.near_misses import PLAN_NOUNS
from relgraph.learning.role_nouns import kind_priors
from relgraph.records import Relation
from relgraph.resources.optional_imports import inflections
from relgraph.rules.cue import Cue, Feature, Symbol, role_key
from relgraph.rules.pattern import Pattern, flip, possible_lemmas
from relgraph.text.english.lists import word_list
from relgraph.text.english.nouns import noun_classes
from relgraph.text.english.words import SHARES
from relgraph.text.links.linked_tree import IS

_DETOUR, _STATE = -1.2, -1.5
_OFTEN = 0.25
_LINKS = {1: -0.3, 2: 0.3, 3: 0.0, 4: -0.6, 5: -1.2}

# Log-odds that hold however the relation is worded. Models that read the sentence overlook them.
DOUBTS = {
    **{Symbol.PATH_LENGTH(str(length)): weight for length, weight in _LINKS.items()},
    Symbol.SAME_NOUN(): -3.0,
    Symbol.SAME_LINK(): -2.0,
    Symbol.DISPLACED(): -2.5,
    Symbol.EACH_THEIR_OWN(): -2.0,
    Symbol.LONG_LIST(): -7.0,
    Symbol.PASSES_A_FILLER(): -1.2,
    Symbol.BETWEEN(";"): -1.5,
    Symbol.OTHER_TYPE(): -0.7,
    Symbol.LOWER_CASE(): -1.2,
    Symbol.HEADING(): -1.5,  # cut short, and the text below says it better
    Symbol.MISREAD_HEADING(): -3.0,
    Symbol.UNFILLED(): -4.0,
    Symbol.NO_PATH(): -1.5,
    Symbol.THROUGH_A_NAME(): -0.4,
    Symbol.LINK("clause"): -0.2,
}
# The models read a verb's subject well, take a modifier for more than it is, and credit a deed to
# whoever tells of it.
_OVERSIGHTS = {Symbol.LINK("subj"): 0.5, Symbol.LINK("mod"): -0.55, Symbol.DISPLACED(): -1.5}
_DIRECTED = {Symbol.LINK_TO, Symbol.LINK_FROM, Symbol.LINKS, Symbol.FIRST_LINK, Symbol.LAST_LINK}
# A relation that is worded with one of these is about what the cue warns of.
_TOPICS = {
    Symbol.PART(): SHARES | word_list("cues.about_parts"),
    Symbol.PLAN(): PLAN_NOUNS | word_list("cues.about_plans"),
}
_OBJECT_SLOT: dict[tuple[str, ...], int] = {("<subj", ">obj"): 1, ("<obj", ">subj"): 0}


@lru_cache(maxsize=1 << 16)
def doubt(cue: Cue) -> float:
    match cue:
        case Cue(Symbol.MISTYPED, (label, _)):
            return {"NAME": -0.6, "PERSON": -0.5, "ORG": -1.15}.get(label, -1.4)
        case Cue(Symbol.UNRESOLVED, (_, pronoun)):
            return {"they": -1.8, "it": -0.4, "we": 0.0}.get(pronoun, 0.6)
        case Cue(Symbol.RESOLVED, (_, pronoun)):
            return {"they": -0.7, "it": -0.6, "the": -0.6}.get(pronoun, -0.1)
        case Cue(Symbol.ORDINARY_WORDS):
            return -0.5
        case Cue(Symbol.SURELY):
            return 0.2
    return DOUBTS.get(cue, 0.0)


def oversight(cue: Cue) -> float:
    """What to add to a model's log-odds for a match with this cue."""
    return doubt(cue) + _OVERSIGHTS.get(cue, 0.0)


def relation_priors(relation: Relation, base: Pattern | None) -> dict[Cue, float]:
    """The weights of cues that depend on how the relation is worded."""
    if relation.pairs_phrases:
        # The share or the plan may be what fills the role, and "cases of X" are X.
        return kind_priors(relation)
    wording = " ".join([relation.name, *relation.roles, *relation.says]).lower()
    said = {lemma for word in re.findall(r"[^\W_]+", wording) for lemma in possible_lemmas(word)}
    beside_the_point = [cue for cue, topic in _TOPICS.items() if said.isdisjoint(topic)]
    weights = dict.fromkeys(beside_the_point, -3.0) | kind_priors(relation)
    return weights | _object_priors(relation, base) if base else weights


def detour_priors(
    relation: Relation, known: Iterable[Pattern], cues: Iterable[Cue]
) -> dict[Cue, float]:
    """Doubt a role that is off a known verb's link, where something else is on it."""
    links = set()
    for pattern in known:
        if len(pattern.items) == 1 and not pattern.branches:
            links.add((role_key(relation, 0), pattern.items[0], flip(pattern.steps[0])))
            links.add((role_key(relation, 1), pattern.items[0], pattern.steps[1]))
    weights = {}
    for cue in cues:
        if cue.symbol is Symbol.DETOUR:
            role, verb, taken, passed = cue.args
            # "Acme opened in 1990" is about Acme, and "Acme opened a mill in 1990" is not.
            is_off = (role, verb, taken) not in links or (taken, passed) == (">subj", ">obj")
            if is_off and (role, verb, passed) in links:
                weights[cue] = _DETOUR
    return weights


def state_priors(
    relation: Relation, known: Collection[Pattern], cues: Counter[Cue]
) -> dict[Cue, float]:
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
    return dict.fromkeys(states, _STATE)


def _is_a_deed(relation: Relation, base: Pattern | None) -> bool:
    """Whether `says` has a verb and its object, between names and only in the past."""
    if not base or base.steps not in _OBJECT_SLOT or relation.pairs_phrases:
        return False
    past = inflections().getInflection(base.items[0].name.partition("_")[0], "VBD")
    words = {word for says in relation.says for word in says.lower().split()}
    return not words.isdisjoint(past) and words.isdisjoint(("is", "are"))


def _object_priors(relation: Relation, base: Pattern) -> dict[Cue, float]:
    """To buy from someone, in a sale by them, or to buy their mill, is not to buy them."""
    if relation.symmetric:
        return {Symbol.OWNER(role_key(relation, 0)): -1.5}
    slot = _OBJECT_SLOT.get(base.steps)
    if slot is None or base.branches or base.items[0].pos != "v":
        return {}
    cues = [
        Symbol.FIRST_LINK("<from"),
        Symbol.LAST_LINK(">from"),
        Symbol.OWNER(role_key(relation, slot)),
        Symbol.LAST_LINK(">by") if slot else Symbol.FIRST_LINK("<by"),
    ]
    return dict.fromkeys(cues, -1.5)


def prior(feature: Feature) -> tuple[float, float]:
    """A feature's expected weight, and the standard deviation around it."""
    if isinstance(feature, Pattern):
        return 0.0, 1.5 if feature.is_exact else 1.15
    if feature.symbol is Symbol.BIAS:
        return -3.0, 1.0
    if feature.symbol is Symbol.DETOUR:
        return doubt(feature), 0.3
    is_directed = feature.symbol is Symbol.NAMED and feature.get("role") != "either"
    return doubt(feature), 0.8 if is_directed or feature.symbol in _DIRECTED else 0.6
