"""What teaching works from: a pairing of fillers in a sentence, with its patterns and cues."""

from itertools import islice
from typing import NamedTuple

from relgraph.records import Span, Word
from relgraph.rules.cue import Cue, Feature, Symbol
from relgraph.rules.pattern import Pattern

type Group = tuple[Pattern, tuple[Cue, ...]]


class Source(NamedTuple):
    document: str
    sentence: str
    words: tuple[Word, ...]
    parse: bytes  # packed


class CaseOption(NamedTuple):
    """Something that could fill an optional role."""

    role: str
    span: Span  # in the sentence
    name: str | None
    cues: tuple[Cue, ...]


class Case(NamedTuple):
    source: Source
    spans: tuple[Span, ...]  # of the roles, in the sentence; (0, 0) for an unfilled optional one
    names: tuple[str | None, ...]
    owners: tuple[bool, ...]  # whether each is a possessive pronoun
    patterns: tuple[Pattern, ...]
    tokens: tuple[tuple[int, ...], ...]  # of each pattern: two fillers' heads, then its words
    longer: tuple[Pattern, ...]  # patterns with the optional roles
    cues: tuple[Cue, ...]
    asserted: bool
    mistyped: tuple[bool, ...]  # whether the tagger gave each another type than its role has
    options: tuple[CaseOption, ...] = ()
    seed: int | None = None  # the number of the seed that it mentions
    label: float | None = None
    verdict: float | None = None  # a person's, on this very fact

    @property
    def features(self) -> tuple[Feature, ...]:
        return (*self.patterns, *self.cues)

    @property
    def is_vague(self) -> bool:
        """Whether only its nouns can tell what it means, as with "the lid of the box"."""
        pattern = self.patterns[0]
        is_of_things = any(
            cue.symbol is Symbol.TYPED_LINKS and "thing" in cue.args for cue in self.cues
        )
        return len(pattern.steps) == 1 and is_of_things

    @property
    def group(self) -> Group:
        """What like cases share: the pattern, and for a vague one the classes of its nouns."""
        typed = (cue for cue in self.cues if cue.symbol is Symbol.TYPED_LINKS)
        return self.patterns[0], tuple(islice(typed, self.is_vague))

    @property
    def is_supervised(self) -> bool:
        return (self.seed, self.label, self.verdict) != (None, None, None)
