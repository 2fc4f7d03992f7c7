"""Fill a match's optional roles, each by how it is linked to the rule's words."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from relgraph.records import Relation, alternatives
from relgraph.rules.cue import Cue, Feature, Symbol
from relgraph.rules.fit import Fit, fit
from relgraph.rules.pairings import NO_PATH, Hit, Pairings
from relgraph.rules.paths import Path
from relgraph.rules.pattern import Pattern
from relgraph.rules.sentence_graph import SentenceGraph
from relgraph.text.english.words import PREPOSITIONS
from relgraph.text.links.tree import CLAUSE
from relgraph.text.mentions.mention import Mention

ON_THE_PATH = "on the path"

_REACH = 3  # links
_OF_TIME_AND_PLACE = (">in", ">mod", ">poss")
_OF_ANYTHING = (">in", ">at", ">on", ">for", ">with", ">from", ">by", ">to", ">of", ">mod")
_UNANNOUNCED = (ON_THE_PATH, ">is", ">obj")  # the links of a role with no preposition in `says`
_EXPECTED_LINK = 3.5  # log-odds
_EXPECTED = {
    Symbol.OPTION: {"any": -2.5, "doubtful": -2.5, "past a verb": -3.0, "past a name": -0.2},
    Symbol.OPTION_DISTANCE: {"0": 0.5, "1": 0.5, "2": -0.3, "3": -1.5},
    Symbol.OPTION_ANCHOR: {"earlier role": -2.0, "later role": -0.7},
}


class Option(NamedTuple):
    """Something that could fill an optional role."""

    role: str
    mention: Mention
    cues: tuple[Cue, ...]


def find_options(pairings: Pairings, relation: Relation, hit: Hit) -> list[Option]:
    graph = pairings.graph
    taken = [graph.analysis.entities[mention] for mention in hit.mentions]
    options = []
    for slot, (role, kind) in enumerate(relation.optional.items(), start=len(relation.roles)):
        for entity, doubt, _ in pairings.fillers(kind):
            is_free = not any(entity is other or entity.key == other.key != () for other in taken)
            ways = [way for m in graph.mentions[entity] * is_free for way in _ways(graph, hit, m)]
            if ways:
                mention, anchor, path = min(ways, key=lambda way: len(way[2].steps))
                cues = [*_cues(graph, hit, str(slot), mention, anchor, path)]
                cues += [Symbol.OPTION(str(slot), "doubtful")] * bool(doubt)
                options.append(Option(role, graph.apart(mention, hit.mentions), tuple(cues)))
    return options


def _ways(graph: SentenceGraph, hit: Hit, mention: Mention) -> Iterator[tuple[Mention, int, Path]]:
    """Yield the short paths to a mention: first from the rule's words, then from its roles."""
    if any(graph.lists.are_crossed(mention, other) for other in hit.mentions):
        return
    if mention.form == "phrase" and graph.sentence.deps[mention.head] == "compound":
        is_title = any(mention.end == other.first for other in hit.mentions)
        if not is_title and graph.sentence.heads[mention.head] not in graph.mention_at:
            return  # the "chief" of "chief executive"
    for anchor in (*(hit.path.tokens or hit.triggers), *(each.head for each in hit.mentions)):
        paths = [NO_PATH] if anchor == mention.head else graph.paths(anchor, mention.head)
        yield from ((mention, anchor, path) for path in paths if len(path.steps) <= _REACH)


def _cues(
    graph: SentenceGraph, hit: Hit, slot: str, mention: Mention, anchor: int, path: Path
) -> Iterator[Cue]:
    sentence, link = graph.sentence, path.steps[-1] if path.steps else ON_THE_PATH
    yield Symbol.OPTION(slot, "any")
    yield Symbol.OPTION_DISTANCE(slot, str(len(path.steps)))
    yield Symbol.OPTION_LINK(slot, link)
    yield Symbol.OPTION_LINKS(slot, " ".join(path.steps))
    if any(anchor == each.head for each in hit.mentions):
        is_later = anchor > min(hit.path.tokens, default=hit.mentions[0].head)
        yield Symbol.OPTION_ANCHOR(slot, "later role" if is_later else "earlier role")
    yield Symbol.OPTION_WORD(slot, link, graph.word((anchor, *path.tokens)[-1])[0])
    before = sentence.lemmas[max(mention.first - 1, 0) : mention.first]
    yield Symbol.OPTION_FOLLOWS(slot, "".join(filter(str.isalpha, before)))
    if any(sentence.tags[t][0] == "V" for t in path.tokens) or f">{CLAUSE}" in path.steps:
        yield Symbol.OPTION(slot, "past a verb")
    if graph.names_on(path):
        yield Symbol.OPTION(slot, "past a name")


def expected_weight(relation: Relation, cue: Cue) -> float:
    """Return what a cue is worth before anything is learned."""
    if cue.symbol is not Symbol.OPTION_LINK:
        return _EXPECTED.get(cue.symbol, {}).get(cue.args[1], 0.0)
    role = list(relation.all_roles)[int(cue.get("slot"))]
    links = _expected_links(relation.says, role, relation.optional[role])
    return _EXPECTED_LINK * (cue.get("step") in links)


@lru_cache(maxsize=1 << 10)
def _expected_links(says: tuple[str, ...], role: str, role_type: str) -> set[str]:
    kinds = set(alternatives(role_type))
    links = {*_OF_TIME_AND_PLACE} if kinds & {"DATE", "PLACE"} else set()
    for sentence in says:
        if found := introduction(sentence, role):
            links.update([f">{found[1].lower()}"] if found[1] else _UNANNOUNCED)
    return links or {*(_UNANNOUNCED if "TITLE" in kinds else _OF_ANYTHING)}


def introduction(sentence: str, role: str) -> re.Match[str] | None:
    """Find a role's slot in a sentence of `says`, with its preposition if it has one."""
    prepositions = "|".join(PREPOSITIONS)
    return re.search(rf"(?i)(?:,? ?\b({prepositions}) )?(?:\b(?:the|an?) )?\{{{role}\}}", sentence)


def is_unfilled(graph: SentenceGraph, relation: Relation, hit: Hit) -> bool:
    """Whether a match lacks the role that joins the others in "{a} is the {title} of {b}"."""
    if not relation.optional:
        return False
    inner = [kind for role, kind in relation.optional.items() if joins_the_roles(relation, role)]
    on_path = [graph.entity_at(token) for token in hit.path.tokens] if inner else []
    return any(not any(e and fit(e, kind) is Fit.SUITED for e in on_path) for kind in inner)


def joins_the_roles(relation: Relation, role: str) -> bool:
    places = [introduction(sentence, role) for sentence in relation.says]
    return bool(places) and all(
        found and not found[1] and found.string[found.end() :].split()[:1] in (["of"], ["at"])
        for found in places
    )


def chosen(
    options: list[Option], relation: Relation, weights: Mapping[Feature, float]
) -> dict[str, Mention]:
    """Give each role its likeliest option, if that is likelier right than wrong."""

    def log_odds(option: Option) -> float:
        return sum(
            weights[c] if c in weights else expected_weight(relation, c) for c in option.cues
        )

    filled: dict[str, Mention] = {}
    for option in sorted(options, key=log_odds, reverse=True):
        is_taken = any(option.mention.head == other.head for other in filled.values())
        if log_odds(option) > 0 and not is_taken:
            filled.setdefault(option.role, option.mention)
    return {role: filled[role] for role in relation.optional if role in filled}


def with_roles(
    pairings: Pairings, relation: Relation, pattern: Pattern, hit: Hit, filled: dict[str, Mention]
) -> Pattern:
    """Return a pattern with a branch to each filled role that hangs right on it."""
    slots = list(relation.all_roles)
    for role, mention in filled.items():
        entity = pairings.graph.analysis.entities[mention]
        if longer := pairings.branch(pattern, hit, entity, slots.index(role), reach=1):
            pattern = longer[0]
    return pattern
