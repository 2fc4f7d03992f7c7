"""Apply selected rules to sentences that have been read."""

import math
from collections.abc import Iterable, Iterator
from itertools import product
from unicodedata import normalize

from relgraph.extraction.cues import MISREADINGS, find_cues
from relgraph.extraction.kinds import checked_roles, suitability
from relgraph.extraction.rivals import Match, beside_rivals, likelier_ways, with_odds_times
from relgraph.probability import sigmoid
from relgraph.records import Argument, Document, Fact, Factuality, Rule, text_key
from relgraph.rules import surface
from relgraph.rules.cue import Feature, parse_feature
from relgraph.rules.index import RuleIndex
from relgraph.rules.induction import own_tokens
from relgraph.rules.pairings import Fit, Hit, Pairing, Pairings, fit, surface_hit
from relgraph.rules.pattern import SLOTS, Pattern, parse_pattern
from relgraph.rules.ruleset import RuleSet, Selection
from relgraph.rules.sentence_graph import SentenceGraph
from relgraph.text.analysis import Analysis, analyse
from relgraph.text.coreference.names import Referent
from relgraph.text.factuality import factuality
from relgraph.text.mentions.mention import UNTYPED, Mention
from relgraph.text.parsing.parse import Sentence

ACCEPTED_CONFIDENCE = 0.97
_FAVOUR = 1.0  # log-odds
_WORTH_CONTEXT = 0.5  # of the threshold: context rarely lifts a match from lower

# The share of a rule's confidence that is left when a filler has no type, or another.
_UNTYPED_SHARE, _MISTYPED_SHARE = 0.85, 0.28


class RelationMatcher:
    """One relation's selected rules, indexed by pattern."""

    def __init__(self, selection: Selection) -> None:
        self.relation = selection.relation
        self.weights = {parse_feature(key): weight for key, weight in selection.weights.items()}
        self.rules = {parse_pattern(rule.pattern): rule for rule in selection.rules}
        self.rejected = frozenset(map(parse_pattern, selection.rejected))
        self.confidences = {pattern: selection.rules[rule] for pattern, rule in self.rules.items()}
        accepted = set(map(parse_pattern, selection.accepted))
        # Rules that teaching never weighed vouch for a match on their own.
        self.vouching = {p: c for p, c in self.confidences.items() if p not in self.weights}
        # Accepting a vague rule does not make its every match right, so its cues still count.
        self.favoured = {p for p in accepted if p in self.weights and not p.is_exact}
        self.vouching |= dict.fromkeys(accepted - self.favoured, ACCEPTED_CONFIDENCE)
        says = {text_key(text.rstrip(".")) for text in self.relation.says}
        said = (pattern for pattern, rule in self.rules.items() if text_key(rule.text) in says)
        self.declared = {p for p in (*accepted, *said) if p.is_exact or p.row}
        self._checked_roles = checked_roles(self.relation, self.weights)
        forms = [(pattern, pattern) for pattern in self.rules if surface.needs_trie(pattern)]
        if self.relation.symmetric:
            forms += [(pattern.swapped(), pattern) for pattern, _ in forms]
        self.trie = surface.build_trie(forms)
        self.index = RuleIndex(self.rules, self.relation.symmetric)

    def matches(self, pairings: Pairings) -> list[Match]:
        """The pairings that a selected rule fits."""
        found: dict[tuple[Referent, ...], Match] = {}
        for pairing in self._candidates(pairings):
            if patterns := self._selected(pairing.hits):
                confidence = self._confidence(pairings.graph, pairing, patterns)
                if confidence > 0:
                    found[pairing.entities] = Match(pairing, patterns, confidence)
        matches = likelier_ways(found)
        if len(matches) < 2 or not self.weights:
            return matches
        return list(beside_rivals(self.relation, matches, self.vouching.keys()))

    def _candidates(self, pairings: Pairings) -> Iterable[Pairing]:
        graph = pairings.graph
        if self.trie:  # such a row of words may join any two names
            return [self._with_surface_hits(graph, one) for one in pairings.of(self.relation)]
        first_type, second_type, *_ = self.relation.roles.values()
        firsts, seconds = pairings.fillers(first_type), pairings.fillers(second_type)
        if not self.weights:  # only what was learned can speak for a filler of another type
            firsts, seconds = ([f for f in side if not f.is_mistyped] for side in (firsts, seconds))
        pairs = self.index.pairs(graph, firsts, seconds) if firsts and seconds else None
        return pairings.of(self.relation, pairs) if pairs else ()

    def _with_surface_hits(self, graph: SentenceGraph, pairing: Pairing) -> Pairing:
        hits = dict(pairing.hits)
        for mentions in product(*(graph.mentions[entity] for entity in pairing.entities)):
            for pattern in surface.matches(self.trie, graph, mentions):
                if not (pattern.row[-1] in SLOTS and graph.runs_on(*mentions)):
                    hit = surface_hit(graph, mentions)
                    if not hit.triggers:  # "{a} and {b} merged"
                        own = own_tokens(graph.sentence, pattern, ())
                        verbs = sorted(i for i in own if graph.sentence.tags[i][0] == "V")
                        hit = hit._replace(triggers=tuple(verbs))
                    hits.setdefault(pattern, hit)
        return pairing._replace(hits=hits)

    def _selected(self, hits: dict[Pattern, Hit]) -> list[Pattern]:
        if self.rules.keys().isdisjoint(hits):
            return []
        patterns = [pattern for pattern in hits if pattern in self.rules]
        if rejected := [pattern for pattern in hits if pattern in self.rejected]:
            # A rejected rule's facts must not come back through a vaguer rule.
            order = list(hits)
            patterns = [
                pattern
                for pattern in patterns
                if pattern.is_exact
                and not any(
                    hits[other].path == hits[pattern].path
                    and order.index(other) <= order.index(pattern)
                    for other in rejected
                )
            ]

        def vagueness(pattern: Pattern) -> tuple[bool, float]:
            length = len(hits[pattern].path.steps)
            return not pattern.is_exact, length / 10 - round(self.confidences[pattern], 1)

        return sorted(patterns, key=vagueness)

    def _confidence(self, graph: SentenceGraph, pairing: Pairing, patterns: list[Pattern]) -> float:
        confidence = max(self.vouching.get(pattern, 0.0) for pattern in patterns)
        for entity, role_type in zip(pairing.entities, self.relation.roles.values(), strict=True):
            if fit(entity, role_type) < Fit.SUITED:
                mistyped = _MISTYPED_SHARE if self.weights else 0.0
                confidence *= _UNTYPED_SHARE if entity.label == UNTYPED else mistyped
        if not self.weights:
            return confidence
        cues = find_cues(graph, self.relation, pairing)
        if against := sum(self.weights.get(cue, 0.0) for cue in MISREADINGS if cue in cues):
            confidence = with_odds_times(confidence, math.exp(min(against, 0.0)))
        if any(pattern in self.weights for pattern in patterns):
            features: list[Feature] = [*pairing.hits, *cues]
            logit = sum(filter(None, map(self.weights.get, features)), 0.0)
            logit += _FAVOUR * (not self.favoured.isdisjoint(patterns))
            confidence = max(confidence, sigmoid(logit))
        return confidence * suitability(self._checked_roles, self.weights, pairing.hits, cues)

    def _factuality(self, sentence: Sentence, match: Match) -> Factuality:
        """A hedge in a rule that the user wrote or accepted is part of the relation."""
        hits = match.pairing.hits
        judged = factuality(sentence, hits[match.patterns[0]].triggers)
        for pattern in self.declared.intersection(match.patterns) if judged != "asserted" else ():
            own = own_tokens(sentence, pattern, hits[pattern].triggers)
            if factuality(sentence, hits[pattern].triggers, own) == "asserted":
                return "asserted"
        return judged

    def fact(self, document: Document, pairings: Pairings, match: Match) -> Fact:
        graph, relation = pairings.graph, self.relation
        sentence = graph.sentence
        hit = match.pairing.hits[match.patterns[0]]
        rules: list[Rule] = [self.rules[pattern] for pattern in match.patterns]
        optional, longer = pairings.optional_roles(relation, match.patterns[0], hit)
        if longer in self.rules and longer != match.patterns[0]:
            rules.append(self.rules[longer])
        mentions = dict(zip(relation.roles, hit.mentions, strict=True)) | optional
        return Fact(
            relation=relation.name,
            document=document.id,
            sentence=document.text[sentence.start : sentence.end],
            sentence_start=sentence.start,
            rules=tuple(rules),
            confidence=round(match.confidence, 3),
            factuality=self._factuality(sentence, match),
            args={
                role: _argument(document.text, graph, mention, relation.all_roles[role])
                for role, mention in mentions.items()
            },
        )


class Matcher:
    """A rule set, ready to match."""

    def __init__(self, ruleset: RuleSet) -> None:
        self.parser, self.threshold = ruleset.parser, ruleset.threshold
        self.relations = [RelationMatcher(one) for one in ruleset.selections if one.rules]

    def facts(self, document: Document, analysis: Analysis) -> Iterator[Fact]:
        """The facts of one sentence whose confidence reaches the threshold."""
        if len(analysis.entities) < 2:
            return
        pairings = Pairings(SentenceGraph(analysis))
        for matcher in self.relations:
            for match in matcher.matches(pairings):
                if round(match.confidence, 3) >= self.threshold:
                    yield matcher.fact(document, pairings, match)

    def likely_fillers(self, sentence: Sentence) -> set[Mention]:
        """The fillers of what matches, or nearly, in a sentence read on its own."""
        pairings = pairings_alone(sentence)
        return {
            mention
            for matcher in self.relations
            for match in matcher.matches(pairings)
            if match.confidence >= self.threshold * _WORTH_CONTEXT
            for entity in match.pairing.entities
            for mention in pairings.graph.mentions[entity]
        }


def pairings_alone(sentence: Sentence) -> Pairings:
    """Read a sentence on its own, and leave open whatever its neighbours might settle."""
    (analysis,) = analyse([(1, sentence.copy())])
    for mention in analysis.mentions:
        entity = analysis.entities.get(mention)
        # Context may make a person of "Waters", and a company of "the firm".
        if mention.form == "description" or (entity and entity.is_ordinary):
            analysis.entities[mention] = Referent(mention.span(analysis.sentence))
        elif entity and mention.form == "pronoun":  # and someone else of "his"
            analysis.entities[mention] = Referent(None, label=entity.label, pronoun=entity.pronoun)
    return Pairings(SentenceGraph(analysis))


def name_in(text: str, entity: Referent) -> str | None:
    """An entity's name, with composed accents and without the line breaks of wrapped text."""
    return entity.name and normalize("NFC", " ".join(text[slice(*entity.name)].split()))


def _argument(text: str, graph: SentenceGraph, mention: Mention, role_type: str) -> Argument:
    entity = graph.analysis.entities[mention]
    start, end = mention.span(graph.sentence)
    return Argument(
        entity=name_in(text, entity),
        text=text[start:end],
        start=start,
        end=end,
        mentions=graph.spans(entity),
        type=entity.label if role_type == "ANY" else role_type,
    )
