"""A pair of texts with slots, in the forms that the engines read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from relgraph.entailment.shallow_parse import SLOT, ShallowParse, parse_shallowly
from relgraph.entailment.vocabulary import noun_lemma
from relgraph.loaders.pairs import Pair

LEADING_DETERMINER = re.compile(r"^(The|A|An|This|That|These|Those|Some|Many|Most)\b")
NEUTRAL_FILLERS = {"{a}": "X", "{b}": "Y"}


@dataclass(frozen=True)
class Question:
    """Does the premise entail the hypothesis?"""

    premise: str
    hypothesis: str
    fillers: Mapping[str, str] = field(default_factory=dict)  # an example for each slot
    timeless: bool = False  # ignore tense, as rules do: "divorced" entails "is married to"
    known_parses: tuple[ShallowParse, ShallowParse] | None = None  # those of two rules

    @classmethod
    def from_pair(cls, pair: Pair) -> Question:
        """A pair with fillers is about those things; one without is a pair of rules."""
        given = {slot: text for slot, text in [("{a}", pair.a), ("{b}", pair.b)] if text}
        return cls(pair.premise, pair.hypothesis, given, timeless=not given)

    def reverse(self) -> Question:
        parses = self.known_parses and self.known_parses[::-1]
        return replace(self, premise=self.hypothesis, hypothesis=self.premise, known_parses=parses)

    def sentences(self) -> tuple[str, str]:
        """Return both sides with their slots filled, for a neural model."""
        fillers = NEUTRAL_FILLERS | dict(self.fillers)
        hypothesis = _timeless(self.hypothesis) if self.timeless else self.hypothesis
        return _sentence(self.premise, fillers), _sentence(hypothesis, fillers)

    def templates(self) -> tuple[str, str]:
        """Return both sides with slots, for the aligners: a filler spelled out is its slot."""
        return _template(self.premise, self.fillers), _template(self.hypothesis, self.fillers)

    def parses(self) -> tuple[ShallowParse, ShallowParse]:
        premise, hypothesis = self.known_parses or map(parse_shallowly, self.templates())
        return premise, hypothesis


def _timeless(text: str) -> str:
    return "At some time, " + re.sub(r"\bare\b", "were", re.sub(r"\bis\b", "was", text))


def _sentence(text: str, fillers: Mapping[str, str]) -> str:
    def filler(slot: re.Match[str]) -> str:
        name = fillers.get(slot[0], slot[0][1:-1].capitalize())
        return LEADING_DETERMINER.sub(lambda word: word[0].lower(), name)

    filled = SLOT.sub(filler, text)
    return filled[:1].upper() + filled[1:] + ("" if filled.endswith(".") else ".")


def _template(text: str, fillers: Mapping[str, str]) -> str:
    for slot, filler in fillers.items():
        if slot not in text:
            head = noun_lemma(filler.split()[-1])
            words = text.split()
            if places := [place for place, word in enumerate(words) if noun_lemma(word) == head]:
                words[places[-1]] = slot
                text = " ".join(words)
    return text
