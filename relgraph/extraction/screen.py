"""Tell from a sentence's fast parse whether it is worth the accurate one.

A sentence scores high if a rule nearly matches it, if it has the words of a good rule, and if it
has names of the right types. All of that comes from what was learned about the relation.
"""

import json
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from relgraph.extraction.matcher import Matcher, RelationMatcher, pairings_alone
from relgraph.rules.cue import Cue, Symbol
from relgraph.rules.fit import Fit, fit
from relgraph.rules.pairings import Pairings
from relgraph.rules.pattern import possible_lemmas
from relgraph.text.parsing.parse import Sentence

type Features = dict[str, float]

_LOST = 0.01  # the share of the facts in the corpus that a cut-off may lose
_MARGIN = 0.5  # log-odds, for text that was not learned from
_FAINTEST_MATCH = 0.005
_OF_A_WORD = (Symbol.ITEM, Symbol.DETAIL)


class Fitted(NamedTuple):
    """What `benchmarks/fit_screen.py` found, over many relations."""

    weights: dict[str, float]
    cut_off: float


@cache
def fitted() -> Fitted:
    stored = json.loads((files(__package__) / "screen.json").read_text("utf-8"))
    return Fitted(**stored)


def cut_off(scores_of_facts: Sequence[float]) -> float:
    """A corpus can only lower the fitted cut-off, since what taught the rules scores high."""
    hardest = sorted(scores_of_facts)[int(_LOST * len(scores_of_facts))]
    return round(min(fitted().cut_off, hardest - _MARGIN), 2)


class Screen:
    def __init__(self, matcher: Matcher) -> None:
        self._relations = [_RelationScreen(each) for each in matcher.relations]

    def features(self, sentence: Sentence) -> Iterator[Features]:
        """Describe a sentence for each relation. It is read alone, without its neighbours."""
        words = {lemma for word in sentence.words for lemma in _possible_lemmas(word.lower())}
        shared = {
            "length": math.log1p(len(sentence.words)),
            "capitals": math.log1p(sum(word[0].isupper() for word in sentence.words)),
        }
        pairings = pairings_alone(sentence)
        return (shared | each.features(words, pairings) for each in self._relations)

    def scores(self, sentence: Sentence) -> Iterator[float]:
        """For each relation, the log-odds that the accurate parse gives a fact."""
        weights = fitted().weights
        for features in self.features(sentence):
            yield weights["bias"] + sum(weights[name] * value for name, value in features.items())


class _RelationScreen:
    def __init__(self, matcher: RelationMatcher) -> None:
        self._matcher = matcher
        self._rules: dict[str, list[tuple[set[str], float]]] = defaultdict(list)  # by a word
        for pattern, confidence in matcher.confidences.items():
            spelled = pattern.lemmas or (word for word, _ in pattern.words)
            if words := set(_first_words(spelled)):
                self._rules[max(sorted(words), key=len)].append((words, confidence))
        self._word_weights: dict[str, float] = defaultdict(float)
        for cue, weight in matcher.weights.items():
            if isinstance(cue, Cue) and cue.symbol in _OF_A_WORD:
                for word in _first_words(cue.lemmas):
                    self._word_weights[word] += weight

    def features(self, words: set[str], pairings: Pairings) -> Features:
        worded = [
            confidence
            for word in words & self._rules.keys()
            for needed, confidence in self._rules[word]
            if needed <= words
        ]
        matches = self._matcher.matches(pairings)
        best = max((match.confidence for match in matches), default=0.0)
        fits = [
            max((fit(entity, kind) for entity in pairings.graph.mentions), default=Fit.NONE)
            for kind in self._matcher.relation.roles.values()
        ]
        return {
            "best match": math.log(max(best / _FAINTEST_MATCH, 1)),
            "best rule with these words": max(worded, default=0.0),
            "rules with these words": math.log1p(len(worded)),
            "best word": max([0.0, *(self._word_weights.get(word, 0.0) for word in words)]),
            "every role has a name": min(fits) > Fit.NONE,
            "every role has its type": min(fits) is Fit.SUITED,
        }


def _first_words(lemmas: Iterable[str]) -> Iterator[str]:
    return (lemma.partition("_")[0] for lemma in lemmas)


@lru_cache(maxsize=1 << 16)
def _possible_lemmas(word: str) -> set[str]:
    """Not the fast parser's lemma: the screen matters most where that parser is wrong."""
    return possible_lemmas(word) | {word.removesuffix("s")}
