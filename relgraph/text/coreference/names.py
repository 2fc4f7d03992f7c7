"""Join the names of one thing within a document: short forms, surnames and acronyms."""

from dataclasses import dataclass, field

from relgraph.records import Span
from relgraph.text.english.gazetteer import gazetteer
from relgraph.text.english.words import LEGAL_FORMS, ORG_HEADS, TITLE_JOINERS
from relgraph.text.mentions.mention import UNTYPED, Mention
from relgraph.text.names import identifying_words
from relgraph.text.parsing.parse import Sentence

# A short form further than this from a full name may well mean someone else.
NAME_REACH = 20_000
_UNSHORTENED = ("PLACE", "NATIONALITY")


@dataclass(slots=True, eq=False)
class Referent:
    """One thing that a document speaks of."""

    name: Span | None  # its fullest name; None while only pronouns refer to it
    key: tuple[str, ...] = ()
    label: str = UNTYPED
    votes: dict[str, float] = field(default_factory=dict)
    kinds: set[str] = field(default_factory=set)  # nouns that describe it
    pronoun: str | None = None  # he, she, it, they, i or we
    is_acronym: bool = False
    head: str = ""  # the lemma of a phrase's noun
    types: dict[str, float] = field(default_factory=dict)  # log-odds of each learned type

    def vote(self, label: str, weight: float) -> None:
        if label != UNTYPED:
            self.votes[label] = self.votes.get(label, 0) + weight
            self.label = max(self.votes, key=self.votes.__getitem__)

    @property
    def is_ordinary(self) -> bool:
        """Whether the name may be none, but capitalised words: "Computer Science"."""
        return bool(self.key) and all(map(gazetteer().is_ordinary, self.key))

    @property
    def is_sure(self) -> bool:
        return self.votes.get(self.label, 0) >= 2


def name_key(sentence: Sentence, mention: Mention) -> tuple[str, ...]:
    return identifying_words(" ".join(sentence.words[mention.first : mention.end]))


class Names:
    """The entities of a document, by every form of their names."""

    def __init__(self) -> None:
        self._full: dict[tuple[str, ...], Referent] = {}
        self._short: dict[tuple[str, ...], Referent] = {}

    def entity(self, sentence: Sentence, mention: Mention) -> Referent:
        """Return the entity that a name means. Give longer names first."""
        key, span = name_key(sentence, mention), mention.span(sentence)
        entity = self._full.get(key) or self._shortened(key, span, sentence, mention)
        if entity and _is_namesake(entity, sentence, mention):
            entity = Referent(span, key)
        elif entity is None:
            entity = self._full[key] = Referent(span, key)
            entity.vote(mention.hint, 1.1)
            is_capitals = sentence.words[mention.first].isupper() and not sentence.is_heading
            entity.is_acronym = is_capitals and len(key) == 1 and 1 < len(key[0]) < 6
            for form in _short_forms(key, mention.label):
                holder = self._short.get(form)
                if holder is None or not _is_near(holder, span) or span < (holder.name or span):
                    self._short[form] = entity
        weight = 3 if mention.sure else 1 if key == entity.key else 0.4
        # The tagger repeats its mistakes, so its votes count for less each time.
        entity.vote(
            mention.label, weight / (1 + max(0, entity.votes.get(mention.label, 0) - 1) ** 2)
        )
        return entity

    def equate(self, other: Referent, entity: Referent) -> Referent:
        """Record that the text gave `other` as one more name of `entity`."""
        if other is not entity and len(other.key) <= len(entity.key):
            other.name, other.kinds = entity.name, entity.kinds
            other.vote(entity.label, 1.5)
        return entity

    def _shortened(
        self, key: tuple[str, ...], span: Span, sentence: Sentence, mention: Mention
    ) -> Referent | None:
        word = sentence.words[mention.first]
        if len(key) == 1 and word.isupper() and (entity := self._short.get(("", *key))):
            return entity
        entity = self._short.get(key)
        if entity is None or not _is_near(entity, span):
            return None
        # A name is shortened once it has been given. A longer one later on may be a title.
        is_early = entity.name is not None and sentence.end <= entity.name[0]
        is_someone = entity.label == "PERSON" and entity.key[0] in gazetteer().given_names
        if is_early and not (entity.is_sure or is_someone or sentence.is_heading):
            return None
        if entity.label != "PERSON" and mention.label in _UNSHORTENED:
            is_subject = sentence.deps[mention.head] in ("nsubj", "poss")
            return entity if is_subject and entity.key[-1] in ("group", "holdings") else None
        is_given_name = (
            "PERSON" in (mention.label, entity.label) and key[0] in gazetteer().given_names
        )
        if is_given_name and len(entity.key) > 2 and gazetteer().is_ordinary(entity.key[-1]):
            return None  # Lee is not the "Lee Jackson Highway"
        has_legal_form = sentence.words[mention.end - 1].lower().rstrip(".") in LEGAL_FORMS
        if has_legal_form and not sentence.is_heading and entity.key[-1] not in ORG_HEADS:
            return None  # "Vale Corporation" is a full name, and not short for "Vale Health"
        if mention.sure and entity.is_sure and mention.label != entity.label:
            return None
        is_wife = mention.first and sentence.words[mention.first - 1].rstrip(".") == "Mrs"
        return None if is_wife else entity


def _is_namesake(entity: Referent, sentence: Sentence, mention: Mention) -> bool:
    """There are two things in "Li is the son of Bo Li", and in "Acme Inc, a unit of Acme"."""
    start, end = mention.span(sentence)
    if not entity.name or not sentence.start <= entity.name[0] < sentence.end:
        return False
    word = sentence.words[mention.first]
    is_acronym = word.isupper() and len(entity.key) > 1 and entity.key[0] != word.lower()
    if is_acronym or entity.name[1] - entity.name[0] == end - start:
        return False
    is_object = sentence.words[mention.first - 1] in ("of", "by") and entity.label == "ORG"
    return start < entity.name[0] or is_object


def _is_near(entity: Referent, span: Span) -> bool:
    return entity.name is not None and abs(entity.name[0] - span[0]) < NAME_REACH


def _short_forms(key: tuple[str, ...], label: str) -> list[tuple[str, ...]]:
    if len(key) < 2 or len(key) > 8 or label in (*_UNSHORTENED, "WORK"):
        return []
    is_plain = (
        len(key) < 4 and TITLE_JOINERS.isdisjoint(key) and not gazetteer().is_ordinary(key[0])
    )
    if label == "PERSON" or (label == UNTYPED and is_plain):
        core = key[:-1] if key[-1] in ("jr", "sr", "ii", "iii") and len(key) > 2 else key
        forms = [core[-1:], core[:1], core[-2:], *((given, core[-1]) for given in core[:-1])]
        return [form for form in forms if len(form[-1]) > 1]
    initials = "".join(word[0] for word in key if word not in TITLE_JOINERS)
    prefixes = [key[:n] for n in range(1, len(key)) if key[n - 1] not in TITLE_JOINERS]
    if "of" in key:  # "University of Oslo" is never "University"
        prefixes = [prefix for prefix in prefixes if "of" in prefix]
    return [*prefixes, ("", initials), ("", initials + "c")]
