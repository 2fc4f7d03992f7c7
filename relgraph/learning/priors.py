"""What is expected of a pattern or a cue in any relation, before anything is learned."""

import re
from collections.abc import Iterable
from functools import lru_cache

from relgraph.extraction.cues import (
    ARTICLE,
    BIAS,
    CHARACTER,
    DISPLACED,
    EACH_THEIR_OWN,
    HEADING,
    LOWER_CASE,
    MISREAD_HEADING,
    MISREAD_OWNER,
    ORDINARY,
    OTHER_TYPE,
    PART,
    PASSES_A_FILLER,
    PLAN,
    RELATIVE,
    SAME_LINK,
    SAME_NOUN,
    detour,
    owner_cue,
    role_name,
)
from relgraph.extraction.near_misses import FICTION, PART_NOUNS, PLAN_NOUNS
from relgraph.learning.role_nouns import kind_priors
from relgraph.records import Relation
from relgraph.rules.pattern import is_exact, pattern_words
from relgraph.rules.sentence_graph import flip
from relgraph.text.factuality import ALL_AT_ONCE

_DETOUR = -1.2
_HOLDINGS = ("unit", "division", "subsidiary", "affiliate", "parent", "owner")
_LINKS = {1: -0.3, 2: 0.3, 3: 0.0, 4: -0.6, 5: -1.2}

# Log-odds that hold however the relation is worded. Models that read the sentence overlook them.
DOUBTS = {
    **{f"cue: path of {length} links": weight for length, weight in _LINKS.items()},
    SAME_NOUN: -3.0,
    SAME_LINK: -2.0,
    RELATIVE: -2.0,
    DISPLACED: -2.5,
    EACH_THEIR_OWN: -2.0,
    ARTICLE: -2.5,
    PASSES_A_FILLER: -1.2,
    MISREAD_OWNER: -3.0,
    "cue: ; stands between": -1.5,
    OTHER_TYPE: -0.7,
    LOWER_CASE: -1.2,
    HEADING: -1.5,  # cut short, and the text below says it better
    MISREAD_HEADING: -3.0,
    "cue: no path": -1.5,
    "cue: path through a name": -0.4,
    "cue: path through clause": -0.2,
}
# The models read a verb's subject well, take a modifier for more than it is, and credit a deed to
# whoever tells of it.
_OVERSIGHTS = {"cue: path through subj": 0.5, "cue: path through mod": -0.55, DISPLACED: -1.5}
_LINKED = re.compile(r"cue: (?:path has \S+ \S+|links|first link|last link|role \d is named)")
_TRANSITIVE = re.compile(r"\{0\} <(subj|obj) \w+\.v >(?!\1)(?:subj|obj) \{1\}")
_MISTYPED = re.compile(r"cue: (\w+) for (\w+)")
_RESOLVED = re.compile(r"cue: .* is an earlier name's '(\w+)'")
_UNRESOLVED = re.compile(r"cue: .* is an unresolved '(\w+)'")


@lru_cache(maxsize=1 << 16)
def doubt(cue: str) -> float:
    if mistyped := _MISTYPED.fullmatch(cue):
        return {"NAME": -0.6, "PERSON": -0.5, "ORG": -1.15}.get(mistyped[1], -1.4)
    if unresolved := _UNRESOLVED.fullmatch(cue):
        return {"they": -1.8, "it": -0.4, "we": 0.0}.get(unresolved[1], 0.6)
    if resolved := _RESOLVED.fullmatch(cue):
        return {"they": -0.7, "it": -0.6, "the": -0.6}.get(resolved[1], -0.1)
    if cue.endswith(ORDINARY):
        return -0.5
    return 0.2 if " is surely " in cue else DOUBTS.get(cue, 0.0)


def oversight(cue: str) -> float:
    """What to add to a model's log-odds for a match with this cue."""
    return doubt(cue) + _OVERSIGHTS.get(cue, 0.0)


def relation_priors(relation: Relation, base: str) -> dict[str, float]:
    """The weights of cues that depend on how the relation is worded."""
    wording = " ".join([relation.name, *relation.roles, *relation.says]).lower()
    topics = {
        PART: (*PART_NOUNS - {"part"}, "invest", "subsidiar"),
        PLAN: (*PLAN_NOUNS, "agree", "propos", "negotiat", "deal", "sign"),
        CHARACTER: (*FICTION - {"role"}, "play", "fiction", "creat"),
    }
    beside_the_point = [
        cue for cue, words in topics.items() if not any(w in wording for w in words)
    ]
    weights = dict.fromkeys(beside_the_point, -3.0)
    return weights | kind_priors(relation) | _object_priors(relation, base) | _deed_priors(base)


def detour_priors(
    relation: Relation, known: Iterable[str], cues: Iterable[str]
) -> dict[str, float]:
    """Doubt a role that is off a known verb's link, where something else is on it."""
    links = set()
    for parts in map(str.split, known):
        if len(parts) == 5 and parts[0] == "{0}":
            _, first, verb, second, _ = parts
            links.add(f"{role_name(relation, 0)} is at {verb} {flip(first)}")
            links.add(f"{role_name(relation, 1)} is at {verb} {second}")
    return {
        cue: _DETOUR
        for cue in cues
        if (ways := detour(cue)) and ways[0] not in links and ways[1] in links
    }


def _object_priors(relation: Relation, base: str) -> dict[str, float]:
    """To buy from someone, in a sale by them, or to buy their mill, is not to buy them."""
    verb = _TRANSITIVE.fullmatch(base)
    if not verb:
        return {}
    slot = int(verb[1] == "subj")  # of the object
    cues = ["cue: first link <from", "cue: last link >from", owner_cue(relation, slot)]
    return dict.fromkeys([*cues, "cue: last link >by" if slot else "cue: first link <by"], -1.5)


def _deed_priors(base: str) -> dict[str, float]:
    """That a firm is owned, or is a unit, does not tell of a deed that made it so."""
    if ALL_AT_ONCE.isdisjoint(word for word, _ in pattern_words(base)):
        return {}
    ways = [way for noun in _HOLDINGS for way in (f"{noun}.n <is", f">is {noun}.n")]
    return {f"cue: path has {way}": -1.5 for way in ("own.v", *ways)}


def prior(feature: str) -> tuple[float, float]:
    """A feature's expected weight, and the standard deviation around it."""
    if feature == BIAS:
        return -3.0, 1.0
    if feature.startswith("cue: "):
        return doubt(feature), 0.3 if detour(feature) else 0.8 if _LINKED.match(feature) else 0.6
    return 0.0, 1.5 if is_exact(feature) else 1.15
