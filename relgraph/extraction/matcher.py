"""Apply selected rules to sentences that have been read."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, product
from typing import NamedTuple

from relgraph.extraction.arguments import argument, is_a_post
from relgraph.extraction.cues import MISREADINGS, find_cues
from relgraph.extraction.entities.listed import EntityList
from relgraph.extraction.kinds import checked_roles, suitabilities
from relgraph.extraction.rivals import (
    Match,
    beside_rivals,
    likelier_extents,
    likelier_ways,
    with_odds_times,
)
from relgraph.probability import sigmoid
from relgraph.records import THING, Fact, Factuality, Rule, alternatives, text_key
from relgraph.rules import surface
from relgraph.rules.cue import Feature, is_about_roles, parse_feature
from relgraph.rules.fit import Fit, best_type, fit
from relgraph.rules.index import RuleIndex
from relgraph.rules.induction import own_tokens
from relgraph.rules.optional_roles import chosen, find_options, with_roles
from relgraph.rules.pairings import (
    Hit,
    Pairing,
    Pairings,
    fewest_entities,
    surface_hit,
    takes_two_places,
)
from relgraph.rules.pattern import SLOTS, Pattern, parse_pattern
from relgraph.rules.phrase_types import phrase_types
from relgraph.rules.ruleset import SAID_CONFIDENCE, RuleSet, Selection
from relgraph.rules.sentence_graph import SentenceGraph
from relgraph.text.analysis import Analysis, analyse
from relgraph.text.cessation import has_ended
from relgraph.text.coreference.names import Referent
from relgraph.text.factuality import factuality
from relgraph.text.mentions.mention import UNTYPED, Mention
from relgraph.text.parsing.parse import Sentence
from relgraph.text.prose import Prose

ACCEPTED_CONFIDENCE = 0.97
_LEAST_IF_SAID = 0.6  # a match of one of the relation's own sentences, whatever was learned
_FAVOUR = 1.0  # log-odds
_WORTH_CONTEXT = 0.5  # of the threshold: context rarely lifts a match from lower

# The share of a rule's confidence that is left when a filler has no type, or another.
_UNTYPED_SHARE, _MISTYPED_SHARE = 0.85, 0.28


class Score(NamedTuple):
    """A match's confidence, and what it is made of."""

    by_wording: float
    features: Sequence[Feature] = ()  # whose weights went into that
    shares: Mapping[str, float] = {}  # by role: what is left once its filler's kind is judged
    is_weighed: bool = False  # or else a rule vouches for it

    @property
    def confidence(self) -> float:
        return self.by_wording * math.prod(self.shares.values())


class RelationMatcher:
    """One relation's selected rules, indexed by pattern."""

    def __init__(self, selection: Selection) -> None:
        self.relation = selection.relation
        self.weights = {parse_feature(key): weight for key, weight in selection.weights.items()}
        self.is_taught = not all(map(is_about_roles, self.weights))
        self.types = phrase_types(self.relation, self.weights)
        self.rules = {parse_pattern(rule.pattern): rule for rule in selection.rules}
        self.rejected = frozenset(map(parse_pattern, selection.rejected))
        self.confidences = {pattern: selection.rules[rule] for pattern, rule in self.rules.items()}
        accepted = set(map(parse_pattern, selection.accepted))
        # Rules that teaching never weighed vouch for a match on their own.
        self.vouching = {p: c for p, c in self.confidences.items() if p not in self.weights}
        # Accepting a vague rule does not make its every match right, so its cues still count.
        self.favoured = {
            p for p in accepted if p in self.weights and not (p.is_exact or (p.row and p.words))
        }
        self.vouching |= dict.fromkeys(accepted - self.favoured, ACCEPTED_CONFIDENCE)
        says = {text_key(text.rstrip(".")) for text in self.relation.says}
        said = [pattern for pattern, rule in self.rules.items() if text_key(rule.text) in says]
        self.said = {pattern for pattern in said if self.confidences[pattern] >= SAID_CONFIDENCE}
        self._own_words = {lemma for pattern in said for lemma in pattern.lemmas}
        self.declared = {p for p in (*accepted, *said) if p.is_exact or p.row}
        self._checked_roles = checked_roles(self.relation, self.weights)
        forms = [(pattern, pattern) for pattern in self.rules if surface.needs_trie(pattern)]
        if self.relation.symmetric:
            forms += [(pattern.swapped(), pattern) for pattern, _ in forms]
        self.trie = surface.build_trie(forms)
        self._has_phrases, self._nests = self.relation.has_phrases, takes_two_places(self.relation)
        self._pairs_phrases = self.relation.pairs_phrases
        self.index = RuleIndex(self.rules, self.relation.symmetric)

    def matches(self, pairings: Pairings) -> list[Match]:
        """The pairings that a selected rule fits."""
        found: dict[tuple[Referent, ...], Match] = {}
        if self._has_phrases:
            pairings.prepare(self.relation, self.types)
        for pairing in self._candidates(pairings):
            if patterns := self._selected(pairing.hits):
                confidence = self.score(pairings.graph, pairing, patterns).confidence
                if confidence > 0:
                    found[pairing.entities] = Match(pairing, patterns, confidence)
        matches = likelier_ways(found)
        if len(matches) > 1 and self._pairs_phrases:
            matches = likelier_extents(matches)
        if len(matches) < 2 or not self.is_taught:
            return matches
        return list(beside_rivals(self.relation, matches, self.vouching.keys() | self.said))

    def _candidates(self, pairings: Pairings) -> Iterable[Pairing]:
        graph = pairings.graph
        if self.trie:  # such a row of words may join any two names
            return [self._with_surface_hits(graph, one) for one in pairings.of(self.relation)]
        first_type, second_type, *_ = self.relation.roles.values()
        firsts, seconds = pairings.fillers(first_type), pairings.fillers(second_type)
        if not self.is_taught:  # only what was learned can speak for a filler of another type
            firsts, seconds = ([f for f in side if not f.is_mistyped] for side in (firsts, seconds))
        if not (firsts and seconds):
            return ()
        pairs = None if self._pairs_phrases else self.index.pairs(graph, firsts, seconds)
        may_match = pairs is None or pairs or self._nests
        return pairings.of(self.relation, pairs) if may_match else ()

    def _with_surface_hits(self, graph: SentenceGraph, pairing: Pairing) -> Pairing:
        hits = dict(pairing.hits)
        lead = next(iter(hits.values())).mentions
        for mentions in product(*map(graph.mentions_of, lead)):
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

    def vouched(self, patterns: list[Pattern]) -> float:
        return max(self.vouching.get(p, _LEAST_IF_SAID * (p in self.said)) for p in patterns)

    def score(self, graph: SentenceGraph, pairing: Pairing, patterns: list[Pattern]) -> Score:
        vouched = self.vouched(patterns)
        for entity, role_type in zip(pairing.entities, self.relation.roles.values(), strict=True):
            # How likely a phrase is to be of a learned type is weighed below.
            is_weighed = self.is_taught and best_type(entity, role_type) in entity.types
            if fit(entity, role_type) < Fit.SUITED and not is_weighed:
                mistyped = _MISTYPED_SHARE if self.is_taught else 0.0
                vouched *= _UNTYPED_SHARE if entity.label == UNTYPED else mistyped
        if not self.is_taught:
            return Score(vouched)
        cues = find_cues(graph, self.relation, pairing)
        shares = suitabilities(self.relation, self._checked_roles, self.weights, pairing.hits, cues)
        misread = [cue for cue in MISREADINGS if cue in cues and self.weights.get(cue, 0.0) < 0]
        vouched = with_odds_times(vouched, math.exp(sum(self.weights[cue] for cue in misread)))
        if any(pattern in self.weights for pattern in patterns):
            features: list[Feature] = [*pairing.hits, *cues]
            logit = sum(filter(None, map(self.weights.get, features)), 0.0)
            logit += _FAVOUR * (not self.favoured.isdisjoint(patterns))
            if sigmoid(logit) > vouched:
                return Score(sigmoid(logit), features, shares, is_weighed=True)
        return Score(vouched, misread, shares)

    def _factuality(self, sentence: Sentence, match: Match) -> Factuality:
        """A hedge in a rule that the user wrote or accepted is part of the relation."""
        hits = match.pairing.hits
        judged = factuality(sentence, hits[match.patterns[0]].triggers)
        for pattern in self.declared.intersection(match.patterns) if judged != "asserted" else ():
            own = own_tokens(sentence, pattern, hits[pattern].triggers)
            if factuality(sentence, hits[pattern].triggers, own) == "asserted":
                return "asserted"
        return judged

    def fact(self, document: Prose, pairings: Pairings, match: Match) -> Fact:
        graph, relation = pairings.graph, self.relation
        sentence = graph.sentence
        hit = match.pairing.hits[match.patterns[0]]
        rules: list[Rule] = [self.rules[pattern] for pattern in match.patterns]
        linked = hit if hit.path.steps else next(iter(match.pairing.hits.values()))
        optional = chosen(find_options(pairings, relation, linked), relation, self.weights)
        longer = with_roles(pairings, relation, match.patterns[0], hit, optional)
        carriers = {*linked.path.tokens, *hit.triggers}
        carriers.update(m.head for m in (*hit.mentions, *optional.values()) if is_a_post(graph, m))
        if longer in self.rules and longer != match.patterns[0]:
            rules.append(self.rules[longer])
        mentions = dict(zip(relation.roles, hit.mentions, strict=True)) | optional
        offset, _ = document.place((sentence.start, sentence.end))
        place, _ = document.place(hit.mentions[0].span(sentence))
        return Fact(
            relation=relation.name,
            document=document.id,
            sentence=document.text[sentence.start : sentence.end],
            sentence_start=offset,
            rules=tuple(rules),
            confidence=round(match.confidence, 3),
            factuality=self._factuality(sentence, match),
            args={
                role: argument(document, graph, mention, relation.all_roles[role])
                for role, mention in mentions.items()
            },
            ended=has_ended(sentence, carriers, self._own_words),
            metadata=document.metadata_at(place),
        )


class Matcher:
    """A rule set, ready to match."""

    def __init__(self, ruleset: RuleSet) -> None:
        self.parser, self.threshold = ruleset.parser, ruleset.threshold
        self.all_relations = list(map(RelationMatcher, ruleset.selections))
        self.relations = [each for each in self.all_relations if each.rules]
        self._fewest_entities = fewest_entities(each.relation for each in self.relations)
        self._list = EntityList(ruleset.listed)
        types = (kind for each in self.relations for kind in each.relation.all_roles.values())
        self._labels = {"PERSON", "ORG", "PLACE", *chain(*map(alternatives, types))} - {
            "ANY",
            THING,
        }

    def with_listed_names(self, sentence: Sentence) -> Sentence:
        return self._list.marked(sentence, self._labels)

    def facts(self, document: Prose, analysis: Analysis) -> Iterator[Fact]:
        """The facts of one sentence whose confidence reaches the threshold."""
        if len(analysis.entities) < self._fewest_entities:
            return
        pairings = Pairings(SentenceGraph(analysis))
        for matcher in self.relations:
            for match in matcher.matches(pairings):
                if round(match.confidence, 3) >= self.threshold:
                    yield matcher.fact(document, pairings, match)

    def likely_fillers(self, sentence: Sentence) -> set[Mention]:
        """The fillers of what matches, or nearly, in a sentence read on its own."""
        pairings = pairings_alone(self.with_listed_names(sentence))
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
