"""The user's own list: which of its entities a name means, and where a sentence has its names."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from relgraph.records import ListedEntity, digest
from relgraph.text import names
from relgraph.text.english.lists import word_table
from relgraph.text.english.nouns import is_a_word, singular
from relgraph.text.english.words import FUNCTION_WORDS
from relgraph.text.mentions.mention import UNTYPED
from relgraph.text.parsing.parse import Sentence

_TYPES = word_table("names.listed_types")
_HAS_LETTERS = re.compile(r"[\w&+]")
_LONGEST_NAME = 14  # tokens


class Listing(NamedTuple):
    key: str  # what tells it from all others, which its id does only within one list
    type: str  # "" if the list does not say
    entity: ListedEntity


class EntityList:
    """An index of the listed entities. A name that two of them have means neither.

    >>> listed = EntityList([ListedEntity("7", "Acme Inc", "company", ("Big Red",))])
    >>> [listed.find(name, "ORG").entity.id for name in ("ACME CORP", "Big Red")]
    ['7', '7']
    """

    def __init__(self, entities: Iterable[ListedEntity] = ()) -> None:
        distinct = {(each.id, each.name): each for each in entities}
        sharing = Counter(id for id, _ in distinct)
        self._by_id: dict[str, Listing] = {}
        self._exact: dict[str, dict[str, Listing]] = defaultdict(dict)
        self._loose: dict[str, dict[str, Listing]] = defaultdict(dict)
        self._lower_case: set[str] = set()
        for (id, name), entity in distinct.items():
            kind = _TYPES.get(entity.type.lower(), entity.type.upper())
            listing = Listing(digest(id, name * (sharing[id] > 1)), kind, entity)
            if sharing[id] == 1:
                self._by_id[id] = listing
            for written in (name, *entity.aliases):
                self._exact[key := _squashed(written)][listing.key] = listing
                self._loose[_core(written)][listing.key] = listing
                if written.islower():
                    self._lower_case.add(key)

    def __bool__(self) -> bool:
        return bool(self._exact)

    def with_id(self, id: str) -> Listing | None:
        return self._by_id.get(id)

    def find(self, name: str, kind: str) -> Listing | None:
        if not self:
            return None
        found = self._namesakes(name)
        if len(found) > 1:
            found = [each for each in found if each.type in (kind, "")]
        return found[0] if len(found) == 1 else None

    def meant_by(self, name_or_id: str) -> list[Listing]:
        """Return every row that an alias could lead to."""
        return (
            [*filter(None, [self.with_id(name_or_id)]), *self._namesakes(name_or_id)]
            if self
            else []
        )

    def _namesakes(self, name: str) -> list[Listing]:
        found = self._exact.get(_squashed(name)) or self._loose.get(_core(name))
        if not found and name[1:].islower():  # a phrase, in the plural
            found = self._exact.get("".join(map(singular, names.spelling(name))))
        return list(found.values()) if found else []

    def marked(self, sentence: Sentence, labels: Collection[str]) -> Sentence:
        """Return the sentence with its listed names, typed by the list if `labels` has the type."""
        if not self:
            return sentence
        found = []
        for first, end, listings in self._spot(sentence):
            kind, *others = {each.type for each in listings}
            found.append((first, end, kind if kind in labels and not others else UNTYPED))
        return sentence._replace(listed=found)

    def _spot(self, sentence: Sentence) -> Iterator[tuple[int, int, Collection[Listing]]]:
        """The longest names, from left to right."""
        words = sentence.words
        keys = [_squashed(word) if _HAS_LETTERS.search(word) else "" for word in words]
        first = 0
        while first < len(words):
            ends = range(min(first + _LONGEST_NAME, len(words)), first, -1) if keys[first] else ()
            for end in ends:
                key = "".join(keys[first:end])
                listings = self._exact.get(key) or self._loose.get(key)
                if listings and keys[end - 1] and self._is_a_name(sentence, first, end, key):
                    yield first, end, listings.values()
                    first = end - 1
                    break
            first += 1

    def _is_a_name(self, sentence: Sentence, first: int, end: int, key: str) -> bool:
        """A list's "Target" is not in "missed the target", nor its "Will" in "Will she go?"."""
        words, lemmas = sentence.words[first:end], sentence.lemmas[first:end]
        is_ordinary = all(is_a_word(lemma) or lemma in FUNCTION_WORDS for lemma in lemmas)
        if not is_ordinary or key in self._lower_case:
            return True
        if first == 0 and end == 1:
            return sentence.tags[0][0] == "N"
        return not words[0].islower() and (not words[-1].islower() or words[-1] == "'s")


def _squashed(name: str) -> str:
    """The same however the name is cut into tokens."""
    return "".join(names.spelling(name))


def _core(name: str) -> str:
    return "".join(names.identifying_words(name))
