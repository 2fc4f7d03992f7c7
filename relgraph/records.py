"""The plain records that pass between loaders, algorithms and the store."""

import hashlib
import zlib
from dataclasses import dataclass, field
from typing import Any, Literal

Span = tuple[int, int]
Word = tuple[str, str]  # a lemma and its WordNet part of speech: ("marry", "v")
Factuality = Literal["asserted", "negated", "hypothetical"]

Value = Any  # a number, an ISO date, {"amount": ..., "currency": ...} or None

THING = "THING"
VALUE_TYPES = ("DATE", "MONEY", "PERCENT", "NUMBER")
ROLE_TYPES = ("PERSON", "ORG", "PLACE", "NATIONALITY", "ANY", THING, *VALUE_TYPES)  # not learned


def digest(*parts: str) -> str:
    """Return a short, stable key for some content."""
    content = "\x1f".join(parts).encode("utf-8", "surrogatepass")
    return hashlib.blake2b(content, digest_size=10).hexdigest()


def lot(text: str) -> float:
    """Return a number from 0 up to 1 that is as if random, and the same for the same text."""
    return zlib.crc32(text.encode(errors="replace")) / 2**32


def text_key(text: str) -> str:
    """Return what a rule's text has in common with the same in other letter case and spacing."""
    return " ".join(text.casefold().split())


def alternatives(role_type: str) -> list[str]:
    """Return the types that a role takes. A list of them is written "PERSON|ORG"."""
    return role_type.split("|")


@dataclass(frozen=True)
class TypeDefinition:
    """What a type such as DRUG is learned from."""

    means: str = ""  # "a disease or a symptom"
    examples: tuple[str, ...] = ()
    names: tuple[str, ...] = ()  # from the user's list

    @property
    def members(self) -> tuple[str, ...]:
        return (*self.examples, *self.names)


@dataclass(frozen=True)
class Relation:
    name: str
    roles: dict[str, str]  # role to type, in order
    says: tuple[str, ...] = ()
    optional: dict[str, str] = field(default_factory=dict)
    symmetric: bool = False
    types: dict[str, TypeDefinition] = field(default_factory=dict)  # those of its roles to learn

    def takes_phrases(self, role_type: str) -> bool:
        """Whether more than names, dates and amounts in digits can fill a role of this type."""
        return any(t in self.types or t in (THING, "NUMBER") for t in alternatives(role_type))

    @property
    def pairs_phrases(self) -> bool:
        """Whether a required role takes phrases."""
        return any(map(self.takes_phrases, self.roles.values()))

    @property
    def has_phrases(self) -> bool:
        return any(map(self.takes_phrases, self.all_roles.values()))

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
    judged: int = 0  # of its matches, by the teacher or a label
    is_needless: bool = False  # other rules find all that it would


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
    notes: tuple[str, ...] = ()  # what the user should know of how its roles were judged


@dataclass(frozen=True)
class Argument:
    entity: str | None  # the fullest name in the document; None for an unresolved pronoun
    text: str
    start: int
    end: int
    mentions: tuple[Span, ...]
    type: str
    value: Value = None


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
    ended: bool = False  # the sentence says that it held, and no longer does
