"""The plain records that pass between loaders, algorithms and the store."""

import hashlib
from dataclasses import dataclass, field
from typing import Literal

Span = tuple[int, int]
Word = tuple[str, str]  # a lemma and its WordNet part of speech: ("marry", "v")
Factuality = Literal["asserted", "negated", "hypothetical"]

ROLE_TYPES = ("PERSON", "ORG", "PLACE", "DATE", "NATIONALITY", "ANY")


def digest(*parts: str) -> str:
    """Return a short, stable key for some content."""
    content = "\x1f".join(parts).encode("utf-8", "surrogatepass")
    return hashlib.blake2b(content, digest_size=10).hexdigest()


def text_key(text: str) -> str:
    """Return what a rule's text has in common with the same in other letter case and spacing."""
    return " ".join(text.casefold().split())


@dataclass(frozen=True)
class Relation:
    name: str
    roles: dict[str, str]  # role to type, in order
    says: tuple[str, ...] = ()
    optional: dict[str, str] = field(default_factory=dict)
    symmetric: bool = False

    @property
    def all_roles(self) -> dict[str, str]:
        """Required roles, then optional ones. A pattern's slot {n} is the nth of these."""
        return self.roles | self.optional


@dataclass(frozen=True)
class Document:
    id: str
    text: str
    source: str = ""


@dataclass(frozen=True)
class Seed:
    relation: str
    args: tuple[str, ...]  # in the order of the roles; "" where an optional one is unknown


@dataclass(frozen=True)
class Alias:
    name: str
    entity: str


@dataclass(frozen=True)
class Verdict:
    relation: str
    rule: str  # a rule's text or id
    accept: bool


@dataclass(frozen=True)
class GoldFact:
    relation: str
    args: dict[str, tuple[Span, ...]]
    optional: bool = False


@dataclass(frozen=True)
class Labels:
    """What was judged in one document."""

    id: str
    level: Literal["mention", "entity"]
    judged: tuple[str, ...]
    facts: tuple[GoldFact, ...]
    only: tuple[Span, Span] | None = None


@dataclass(frozen=True)
class Rule:
    relation: str
    pattern: str  # slots are numbered, so it is the same for the same rule in another relation
    text: str  # a sentence with named slots: "{person} married {spouse}"
    words: tuple[Word, ...]  # its content words

    @property
    def id(self) -> str:
        return digest(self.relation, self.pattern)


@dataclass(frozen=True)
class Example:
    """A sentence that a rule matched."""

    document: str
    sentence: str
    spans: dict[str, Span]  # role to its place in the sentence
    words: tuple[Word, ...]  # the sentence's content words: the context for WSD


# Where a candidate came from. The papers' methods choose among all but "general" ones.
Origin = Literal["says", "corpus", "general", "synonym", "imported", "user"]


@dataclass(frozen=True)
class Candidate:
    rule: Rule
    origin: Origin
    frequency: int = 0  # sentences it was learned from: those with a seed, if there are seeds
    matches: int = 0  # places in the corpus where it matches
    confidence: float | None = None  # the share of its matches that teaching expects to be right
    reason: str = ""  # why teaching thinks so
    examples: tuple[Example, ...] = ()  # a few, for people
    support: tuple[Example, ...] = ()  # the sentences whose senses Algorithm 1 counts


@dataclass(frozen=True)
class Lesson:
    """All that was learned about one relation."""

    relation: Relation
    base: Rule | None
    candidates: tuple[Candidate, ...]
    weights: dict[str, float]  # log-odds by pattern or cue, which turn matches into confidences
    mentions: dict[str, int]  # how many mentions could fill each role
    seeds_found: int  # seeds that some sentence mentions
    screen: float | None = None  # the score from which a sentence is read accurately


@dataclass(frozen=True)
class Argument:
    entity: str | None  # the fullest name in the document; None for an unresolved pronoun
    text: str
    start: int
    end: int
    mentions: tuple[Span, ...]
    type: str


@dataclass(frozen=True)
class Fact:
    """One place where a text states a fact."""

    relation: str
    document: str
    sentence: str
    sentence_start: int
    rules: tuple[Rule, ...]  # the selected rules that matched, the most telling first
    confidence: float
    factuality: Factuality
    args: dict[str, Argument]
