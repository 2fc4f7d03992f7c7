"""The plain records that pass between loaders, algorithms and the store."""

import hashlib
import html
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Literal

Span = tuple[int, int]
Word = tuple[str, str]  # a lemma and its WordNet part of speech: ("marry", "v")
Factuality = Literal["asserted", "negated", "hypothetical"]

Edit = tuple[int, int, str]  # a span of a text, and what a reader sees in its place
Metadata = dict[str, Any]  # `title`, `date`, `url` and further fields, as JSON has them

Value = Any  # a number, an ISO date, {"amount": ..., "currency": ...} or None

ID = re.compile("[0-9a-f]{20}")  # what `digest` gives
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
    metadata: Metadata = field(default_factory=dict, hash=False)
    markup: tuple[Edit, ...] = field(default=(), repr=False)  # of a Markdown file


@dataclass(frozen=True)
class Seed:
    relation: str
    args: tuple[str, ...]  # in the order of the roles; "" where an optional one is unknown


@dataclass(frozen=True)
class Alias:
    name: str
    entity: str
    document: str = ""  # the only one in which it holds


@dataclass(frozen=True)
class ListedEntity:
    """A row of the user's own list."""

    id: str
    name: str
    type: str = ""
    aliases: tuple[str, ...] = ()
    fields: dict[str, str] = field(default_factory=dict, hash=False)  # the further columns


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

    def pieces(self) -> Iterator[tuple[str, list[str]]]:
        """Cut the sentence where its fillers start and end, and give each piece's roles."""
        text = self.sentence
        spans = {role: (a, b) for role, (a, b) in self.spans.items() if 0 <= a < b <= len(text)}
        cuts = sorted({0, len(text), *(end for span in spans.values() for end in span)})
        for start, end in pairwise(cuts):
            yield text[start:end], [role for role, (a, b) in spans.items() if a <= start < b]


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
    in_sentence: Span | None = None  # its place in the fact's sentence, if markup has shifted it
    id: str | None = None  # from the user's own list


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
    metadata: Metadata = field(default_factory=dict)  # the document's, and the `page`
    id: str | None = None  # in a workspace's graph
    verdict: str | None = None

    @property
    def example(self) -> Example:
        offset = self.sentence_start
        spans = {
            role: each.in_sentence or (each.start - offset, each.end - offset)
            for role, each in self.args.items()
        }
        return Example(self.document, self.sentence, spans, ())

    def _repr_html_(self) -> str:
        """How a notebook shows it."""
        sentence = "".join(
            f"<mark>{html.escape(text)} <sub>{html.escape(', '.join(roles))}</sub></mark>"
            if roles
            else html.escape(text)
            for text, roles in self.example.pieces()
        )
        about = f"{self.factuality}, {self.confidence:.2f}, in {self.document}"
        # The classes keep a notebook from reading "$5 to $6" as a formula.
        return (
            f'<p class="tex2jax_ignore mathjax_ignore"><b>{html.escape(self.relation)}</b> '
            f"{sentence} <small>({html.escape(about)})</small></p>"
        )
