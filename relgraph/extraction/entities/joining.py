"""Decide which names, in all the documents, stand for the same thing.

The result depends on the set of names and never on their order. Where the names leave it open,
they stay apart: one node for two things gives wrong facts, and an alias can always join two.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

from relgraph.dates import iso_date
from relgraph.extraction.entities.listed import EntityList, Listing
from relgraph.limits import MAX_INDEXED_CHARS
from relgraph.records import ROLE_TYPES, THING, VALUE_TYPES, Alias, ListedEntity, digest
from relgraph.text import names
from relgraph.text.english.nouns import singular
from relgraph.text.values import value_of

_CAPITALS = re.compile(r"\b[A-ZÀ-Þ\d](?:\.?[A-ZÀ-Þ\d])+\b")


@dataclass(frozen=True)
class Entity:
    id: str
    name: str
    type: str
    iso: str | None = None  # a date's value
    listed: ListedEntity | None = None


class Name(NamedTuple):
    """A name as one document uses it."""

    document: str
    name: str
    type: str
    short: str = ""  # what the sentence said, if the document resolved that to the name
    is_phrase: bool = False
    day: str = ""  # the value of a date such as "yesterday"


class _Key(NamedTuple):
    """What the names of one thing share."""

    kind: str
    words: names.Words
    document: str = ""  # set where the name means nothing outside its document
    exact: bool = False  # kept apart from its like by an alias


class Entities:
    """The things that some names stand for.

    `text_of` gives a document's text by its id, to see whether it uses a name's acronym.

    >>> used = [Name("a", "ACME CORP", "ORG"), Name("b", "Acme Inc.", "ORG")]
    >>> Entities(used).of(used[0]).name
    'Acme Inc.'
    """

    def __init__(
        self,
        used: Iterable[Name],
        aliases: Iterable[Alias] = (),
        text_of: Callable[[str], str] = lambda document: "",
        listed: EntityList | None = None,
    ) -> None:
        aliases, self._list = list(aliases), listed or EntityList()
        self._aliases = {names.spelling(a.name): a.entity for a in aliases if not a.document}
        self._local = {
            (a.document, names.spelling(a.name)): a.entity for a in aliases if a.document
        }
        self.has_list, self.has_user_names = bool(self._list), bool(aliases or self._list)
        # An alias between names that would join anyway can only be meant to set them apart.
        self._apart = {
            names.spelling(entity)
            for name, entity in self._aliases.items()
            if names.company_words(" ".join(name)) == names.company_words(entity)
        }
        own = {name: _key(name) for name in used}
        fuller = _fuller_forms(own, text_of)
        keys = {name: fuller.get(key, key) for name, key in own.items()}
        typed = _typed_namesakes(keys)
        keys = {name: typed.get(key, key) for name, key in keys.items()}
        keys |= self._aliased_keys(keys)
        groups = defaultdict(list)
        for name, key in keys.items():
            groups[key].append(name)
        self._entities: dict[Name, Entity] = {}
        of_listed: dict[Listing, list[Name]] = defaultdict(list)
        for key, members in groups.items():
            listings = {name: self.listing(name) for name in members} if self._list else {}
            known = set(filter(None, listings.values()))
            # A name that the list lacks goes with the listed one that it would have joined.
            shared = known.pop() if len(known) == 1 else None
            for name, listing in listings.items():
                if listing := listing or shared:
                    of_listed[listing].append(name)
            if rest := [name for name in members if not (shared or listings.get(name))]:
                self._entities |= dict.fromkeys(rest, self._entity(key, rest))
        for (id, kind, entity), members in of_listed.items():
            kind = kind or _commonest(member.type for member in members)
            self._entities |= dict.fromkeys(members, Entity(id, entity.name, kind, None, entity))

    def adopt(self, known: Mapping[Name, Entity]) -> None:
        """Take entities that were worked out earlier, in place of those of the given names."""
        self._entities = dict(known)

    def link_keys(
        self, name: Name, acronyms: Collection[str]
    ) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Return a name's own keys, and those of the short forms that it would take in.

        One name bears on another's entity only by a chain of names, or aliases, that share a key.
        `acronyms` are those that its document uses.
        """
        key = _key(name)
        own = {key.words, names.spelling(name.name), names.company_words(name.name)}
        own |= {(listing.key,)} if (listing := self.listing(name)) else set()
        wanted = {short.words for short in _short_forms(name, key, lambda: acronyms)}
        return _as_text(own), _as_text(wanted - own)

    def keys_of_alias(self, alias: Alias) -> tuple[str, ...]:
        """Return the link keys that an alias joins."""
        target = alias.entity
        own = {names.spelling(alias.name), names.spelling(target), names.company_words(target)}
        own |= {
            _words(target, kind)
            for kind in ("PERSON", *VALUE_TYPES * any(map(str.isdigit, target)))
        }
        own |= {(each.key,) for each in self._list.meant_by(target)}
        return _as_text(own)

    def of(self, name: Name) -> Entity:
        """Return the entity of one of the names that were given."""
        return self._entities[name]

    def listing(self, name: Name) -> Listing | None:
        """Return the row of the user's list that a name, or its alias, means."""
        if not self._list or name.type in VALUE_TYPES:
            return None
        if alias := self.alias(name.name, name.document):
            return self._list.with_id(alias) or self._list.find(alias, name.type)
        return self._list.find(name.name, name.type)

    def listed(self, name: Name) -> ListedEntity | None:
        """As `listing`, for any name, and by way of its entity if it has one."""
        if entity := self._entities.get(name):
            return entity.listed
        return listing.entity if (listing := self.listing(name)) else None

    def alias(self, name: str, document: str = "") -> str | None:
        """Return what the user calls this name's entity, following chains of aliases."""
        if local := self._local.get((document, names.spelling(name))):
            return (
                local
                if names.spelling(local) == names.spelling(name)
                else self.alias(local) or local
            )
        chain: list[str] = []
        while (entity := self._aliases.get(names.spelling(name))) and entity not in chain:
            chain.append(name := entity)
        if entity:  # the chain ends in a circle, whose members must all agree
            return min(chain[chain.index(entity) :])
        return chain[-1] if chain else None

    def _aliased_keys(self, keys: dict[Name, _Key]) -> dict[Name, _Key]:
        """Give aliased names the key of their entity, whatever type the parser gave them."""
        if not (given := [*self._aliases.values(), *self._local.values()]):
            return {}
        targets = {names.spelling(entity): entity for entity in given}
        general = set(map(names.spelling, self._aliases.values()))
        members, taken = defaultdict(list), defaultdict(list)
        for name, key in keys.items():
            spelling = names.spelling(name.name)
            entity = self.alias(name.name, name.document)
            # That one document's "Justice Department" is another's says nothing of a third's.
            if entity or (spelling in targets and not (key.document and spelling not in general)):
                members[names.spelling(entity) if entity else spelling].append(name)
            if not entity and not key.document:
                taken[names.company_words(name.name)].append(key)
        aliased: dict[Name, _Key] = {}
        for spelling, group in members.items():
            entity = targets[spelling]
            kind = _commonest(keys[name].kind for name in group)
            if spelling in self._apart:
                key = _Key(kind, spelling, exact=True)
            elif namesakes := taken.get(names.company_words(entity)):
                key = min(namesakes, key=lambda each: (each.kind != kind, each))
            else:
                key = _Key(kind, _words(entity, kind))
            aliased |= dict.fromkeys(group, key)
        return aliased

    def _entity(self, key: _Key, members: list[Name]) -> Entity:
        chosen = [
            alias for member in members if (alias := self.alias(member.name, member.document))
        ]
        written = (member.day or " ".join(member.name.split()) for member in members)
        name = max(chosen or written, key=_plainness if key.kind == THING else _fullness)
        is_open = key.kind in ("ANY", THING)
        kind = _commonest(member.type for member in members) if is_open else key.kind
        identity = digest(key.kind, key.document, str(key.exact), *key.words)
        iso = (iso_date(name) or members[0].day or None) if kind == "DATE" else None
        return Entity(identity, name[:MAX_INDEXED_CHARS], kind, iso)


def _key(name: Name) -> _Key:
    if name.is_phrase:  # the same whatever the type of its role
        return _Key(THING, tuple(map(singular, names.spelling(name.name))))
    if name.day:
        return _Key("DATE", (name.day,))
    kind = name.type if name.type in ROLE_TYPES else "ANY"
    words = _words(name.name, kind)
    is_vague = kind in VALUE_TYPES and value_of(kind, name.name) is None  # "last year"
    bare_name = kind == "PERSON" and names.is_bare(words)
    is_generic = kind in ("ORG", "ANY") and names.is_generic(name.name)
    return _Key(kind, words, name.document if is_vague or bare_name or is_generic else "")


@lru_cache(maxsize=100_000)
def _words(name: str, kind: str) -> names.Words:
    if kind in VALUE_TYPES and (value := value_of(kind, name)) is not None:
        return (str(value),)
    if kind == "ORG":
        return names.company_words(name)
    return names.person_words(name) if kind == "PERSON" else names.spelling(name)


def _fuller_forms(keys: dict[Name, _Key], text_of: Callable[[str], str]) -> dict[_Key, _Key]:
    """Map each short form to the longer name that it stands for, if there is just one."""
    present = set(keys.values())
    # "Acme Inc" is a whole name, even where "Acme" also stands for "Acme Canada".
    whole = {
        key
        for name, key in keys.items()
        if key.kind == "ORG" and key.words != names.spelling(name.name)
    }
    acronyms_in = lru_cache(maxsize=1)(lambda document: used_acronyms(text_of(document)))
    longer = defaultdict(set)
    for name, key in keys.items():
        for short in _short_forms(name, key, partial(acronyms_in, name.document), present):
            is_whole = short in whole and _begins(key.words, short.words)
            if not is_whole:
                longer[short].add(key)
    only = {short: full - {short} for short, full in longer.items()}
    fuller = {short: full.pop() for short, full in only.items() if len(full) == 1}
    return {short: fuller.get(full, full) for short, full in fuller.items()}


def _short_forms(
    name: Name,
    key: _Key,
    acronyms: Callable[[], Collection[str]],
    present: Container[_Key] | None = None,
) -> Iterator[_Key]:
    """Yield the keys that may be short for this one. A text is read only for those `present`."""
    if key.kind == "PERSON" and not key.document:
        yield key._replace(words=names.without_middle_names(key.words))
    elif key.kind in ("ORG", "PLACE") and not key.document:
        if (
            key.kind == "ORG"
            and name.short
            and _begins(key.words, short := _words(name.short, "ORG"))
        ):
            yield key._replace(words=short)
        for acronym in names.acronyms(name.name):
            initials = key._replace(words=(acronym,))
            if (present is None or initials in present) and acronym in acronyms():
                yield initials


def _as_text(keys: Iterable[names.Words]) -> tuple[str, ...]:
    return tuple(sorted(set(map(" ".join, keys))))


def _typed_namesakes(keys: dict[Name, _Key]) -> dict[_Key, _Key]:
    """Map each name of no known type to the one person, organisation or place so named."""
    typed = defaultdict(set)
    for name, key in keys.items():
        if key.kind in ("PERSON", "ORG", "PLACE") and not key.document:
            typed[names.spelling(name.name)].add(key)
            typed[key.words].add(key)
    untyped = {key: typed.get(key.words, ()) for key in keys.values() if key.kind == "ANY"}
    return {key: next(iter(found)) for key, found in untyped.items() if len(found) == 1}


def _begins(words: names.Words, start: names.Words) -> bool:
    return words[: len(start)] == start


def used_acronyms(text: str) -> set[str]:
    return {found.replace(".", "").lower() for found in _CAPITALS.findall(text)}


def _commonest(values: Iterable[str]) -> str:
    return min(Counter(values).items(), key=lambda item: (-item[1], item[0]))[0]


def _fullness(name: str) -> tuple[bool, int, int, str]:
    """Prefer a name in mixed case, then one with no title, then the longest."""
    untitled = names.person_words(name) == names.spelling(name)
    return (not name.isupper() and not name.islower(), untitled, len(name), name)


def _plainness(phrase: str) -> tuple[bool, int, str]:
    """Prefer a phrase as it stands inside a sentence, then the singular."""
    return (phrase[0].islower(), -len(phrase), phrase)
