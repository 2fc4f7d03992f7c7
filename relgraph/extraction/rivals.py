"""Weigh the matches of one relation in one sentence against each other."""

from collections import defaultdict
from collections.abc import Iterator, Set
from typing import NamedTuple

from relgraph.records import THING, Relation
from relgraph.rules.pairings import Pairing
from relgraph.rules.paths import Path
from relgraph.rules.pattern import Pattern
from relgraph.rules.ruleset import BELIEVED
from relgraph.text.coreference.names import Referent
from relgraph.text.mentions.mention import Mention

_EXPLAINED_AWAY = 0.1  # the share of its odds that such a match keeps


class Match(NamedTuple):
    pairing: Pairing
    patterns: list[Pattern]  # of the selected rules that fit, the most telling first
    confidence: float

    @property
    def mentions(self) -> tuple[Mention, ...]:
        return self.pairing.hits[self.patterns[0]].mentions

    @property
    def path(self) -> Path:
        return next(iter(self.pairing.hits.values())).path


def with_odds_times(confidence: float, factor: float) -> float:
    scaled = confidence * factor
    return scaled and scaled / (scaled + 1 - confidence)


def likelier_ways(matches: dict[tuple[Referent, ...], Match]) -> list[Match]:
    """Of "A bought B" and the reverse, keep the likelier."""
    return [
        match
        for (first, second, *rest), match in matches.items()
        if matches.get((second, first, *rest), match).confidence <= match.confidence
    ]


def likelier_extents(matches: list[Match]) -> list[Match]:
    """Of "aspirin" and "aspirin therapy" in one role, with the rest the same, keep the likelier."""
    kept: list[Match] = []
    for match in sorted(matches, key=lambda match: -round(match.confidence, 2)):
        if not any(
            all(map(_overlap, match.mentions, other.mentions, strict=True)) for other in kept
        ):
            kept.append(match)
    return [match for match in matches if any(match is other for other in kept)]


def _overlap(one: Mention, other: Mention) -> bool:
    return one.first < other.end and other.first < one.end


def beside_rivals(relation: Relation, matches: list[Match], sure: Set[Pattern]) -> Iterator[Match]:
    """Doubt a match whose words are spent on a closer one with one of the same fillers.

    In "Bo plays for Acme in the League" the playing is for Acme. `sure` patterns are exempt.
    """
    # One rival stands for all with its path, or a long list would be compared with itself.
    rivals: dict[Referent, dict[Path, Match]] = defaultdict(dict)
    for match in sorted(matches, key=lambda match: match.confidence):
        for entity in match.pairing.entities if match.confidence >= BELIEVED else ():
            rivals[entity][match.path] = match
    for match in matches:
        others = (other for entity in match.pairing.entities for other in rivals[entity].values())
        if sure.isdisjoint(match.patterns) and any(
            _is_closer(other, match) and _compete(relation, other, match) for other in others
        ):
            match = match._replace(confidence=with_odds_times(match.confidence, _EXPLAINED_AWAY))
        yield match


def _is_closer(rival: Match, match: Match) -> bool:
    near, far = rival.path, match.path
    if not near.tokens or not {*near.tokens} <= {*far.tokens}:
        return False
    is_likelier = near.steps != far.steps and rival.confidence > match.confidence
    return len(near.steps) < len(far.steps) or is_likelier


def _compete(relation: Relation, one: Match, other: Match) -> bool:
    """Whether two matches differ in one filler. Places, ANY and things nest, so do not compete."""
    ones, others = one.pairing.entities, other.pairing.entities
    if relation.symmetric:
        return len({*ones} - {*others}) == 1
    roles = zip(ones, others, relation.roles.values(), strict=True)
    differing = [kind for first, second, kind in roles if first is not second]
    return len(differing) == 1 and differing[0] not in ("PLACE", "ANY", THING)
