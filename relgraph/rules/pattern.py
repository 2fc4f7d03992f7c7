"""Patterns: what a rule asks of a sentence.

    {0} <subj marry.v >obj {1}          a path: up a subject link to "marry", down its object link
    {0} >is officer.n[chief] >of {1}    a word with its details
    {0} >is @person >at {1}             any noun for a person; @ORG is any organisation's name
    {0} ~ bear.v >in {1}                a trigger with one link; the other role is somewhere near
    PATH & marry.v >in {2}              a further role, by its path from an item of the first path
    = {0} and husband {1}               words in a row

Files and databases hold this written form, which `parse_pattern` and `str` convert.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from relgraph.errors import RelgraphError
from relgraph.limits import MAX_ROLES
from relgraph.records import Relation, Word
from relgraph.resources.optional_imports import inflections
from relgraph.text.english.words import FUNCTION_WORDS

GAP = "~"
SLOTS = tuple(f"{{{slot}}}" for slot in range(MAX_ROLES))

_ROW = "= "
_WORD = re.compile(r"([^\s.\[\]]+)\.([nvar])(?:\[(\S+)\])?")
_ITEM = rf"(?:{_WORD.pattern}|@\w+)"
_STEP = r"(?:[<>]\w+|~)"
_STEPS = rf"{_STEP}(?: {_ITEM} {_STEP})*"
_PATHS = re.compile(rf"\{{0\}} {_STEPS} \{{1\}}(?: & (?:{_ITEM}|\{{[01]\}}) {_STEPS} \{{[2-7]\}})*")
_SLOT = re.compile(r"\{\d\}")
_SUBJECT_FIRST = (">is", "<subj", "<obj")


class Item(NamedTuple):
    """What stands on a path: a word, a class such as @person or @ORG, or a slot."""

    name: str  # a word's lemma
    pos: str = ""  # a word's part of speech, as WordNet writes it
    details: tuple[str, ...] = ()  # a verb's object, or the words in front of a noun

    def __str__(self) -> str:
        word = f"{self.name}.{self.pos}" if self.pos else self.name
        return f"{word}[{','.join(self.details)}]" if self.details else word

    @property
    def plain(self) -> Item:
        return Item(self.name, self.pos) if self.details else self

    @property
    def is_slot(self) -> bool:
        return self.name in SLOTS

    @property
    def is_noun_class(self) -> bool:
        return not self.pos and self.name[1:].islower()

    @property
    def lemmas(self) -> tuple[str, ...]:
        return (self.name, *self.details) if self.pos else ()


class Branch(NamedTuple):
    """The path to a role beyond the first two."""

    start: Item
    steps: tuple[str, ...]
    items: tuple[Item, ...]
    slot: int


class Pattern(NamedTuple):
    """A path from the first role to the second, with its branches; or else a row of words.

    >>> wife = parse_pattern("{0} >is wife.n >of {1}")
    >>> wife.steps, wife.words, str(wife.swapped())
    (('>is', '>of'), (('wife', 'n'),), '{0} <of wife.n <is {1}')
    """

    steps: tuple[str, ...] = ()  # ">subj" goes down a link to its dependent, "<subj" up to its head
    items: tuple[Item, ...] = ()  # one fewer than the steps
    branches: tuple[Branch, ...] = ()
    row: tuple[str, ...] = ()

    def __str__(self) -> str:
        if self.row:
            return _ROW + " ".join(self.row)
        return " & ".join(
            " ".join([str(start), *_between(steps, items), SLOTS[slot]])
            for start, steps, items, slot in self.paths
        )

    @property
    def paths(self) -> tuple[Branch, ...]:
        main = Branch(Item(SLOTS[0]), self.steps, self.items, 1)
        return () if self.row else (main, *self.branches)

    @property
    def all_items(self) -> tuple[Item, ...]:
        return (*self.items, *(item for branch in self.branches for item in branch.items))

    @property
    def slots(self) -> set[int]:
        if self.row:
            return {int(token[1]) for token in self.row if _SLOT.fullmatch(token)}
        return {0, 1, *(branch.slot for branch in self.branches)}

    @property
    def length(self) -> int:
        """The links of the first path; for a row, as many as a path of so many parts would have."""
        return (len(self.row) + 1) // 2 if self.row else len(self.steps)

    @property
    def is_exact(self) -> bool:
        """Whether it is a whole path of words, with no gap and no class of nouns."""
        return _is_exact(self)

    @property
    def has_details(self) -> bool:
        return any(item.details for item in self.items)

    @property
    def lemmas(self) -> tuple[str, ...]:
        """The words on its paths, and their details."""
        return tuple(lemma for item in self.all_items for lemma in item.lemmas)

    @property
    def words(self) -> tuple[Word, ...]:
        """Its content words."""
        return _content_words(self)

    def without_details(self) -> Pattern:
        branches = (branch._replace(start=branch.start.plain) for branch in self.branches)
        return self._replace(items=tuple(i.plain for i in self.items), branches=tuple(branches))

    def renumbered(self, numbers: Mapping[int, int]) -> Pattern:
        """Return it with other numbers for some slots. A path's first two can only be exchanged."""
        names = {SLOTS[old]: SLOTS[new] for old, new in numbers.items()}
        if self.row:
            return Pattern(row=tuple(names.get(token, token) for token in self.row))
        branches = (
            branch._replace(
                start=branch.start._replace(name=names.get(branch.start.name, branch.start.name)),
                slot=numbers.get(branch.slot, branch.slot),
            )
            for branch in self.branches
        )
        steps, items = self.steps, self.items
        if numbers.get(0):
            steps, items = tuple(map(flip, steps[::-1])), items[::-1]
        return Pattern(steps, items, tuple(sorted(branches, key=lambda branch: branch.slot)))

    def swapped(self) -> Pattern:
        """Return it with the first two roles exchanged."""
        return self.renumbered({0: 1, 1: 0})


def _between(steps: tuple[str, ...], items: tuple[Item, ...]) -> Iterator[str]:
    for step, item in zip(steps, items, strict=False):
        yield from (step, str(item))
    yield steps[-1]


def flip(step: str) -> str:
    return step if step == GAP else ("<" if step[0] == ">" else ">") + step[1:]


@lru_cache(maxsize=1 << 16)
def parse_item(text: str) -> Item:
    word = _WORD.fullmatch(text)
    return (
        Item(word[1], word[2], tuple(word[3].split(",")) if word[3] else ()) if word else Item(text)
    )


@lru_cache(maxsize=1 << 16)
def parse_pattern(text: str) -> Pattern:
    """Raise RelgraphError if the text is no pattern."""
    if text.startswith(_ROW):
        return Pattern(row=tuple(filter(None, text.removeprefix(_ROW).split(" "))))
    paths = [path.split(" ") for path in text.split(" & ")]
    if not _PATHS.fullmatch(text) or any(path[0] not in paths[0] for path in paths):
        raise RelgraphError(f"{text!r} is no pattern. Export the rules again.")
    main, *branches = (
        Branch(parse_item(start), tuple(rest[::2]), tuple(map(parse_item, rest[1::2])), int(end[1]))
        for start, *rest, end in paths
    )
    return Pattern(main.steps, main.items, tuple(branches))


def check_slots(pattern: Pattern, relation: Relation) -> None:
    """Raise RelgraphError unless the pattern fills every required role, and only roles."""
    if not set(range(len(relation.roles))) <= pattern.slots <= set(range(len(relation.all_roles))):
        raise RelgraphError(f"{str(pattern)!r} does not fit the roles of {relation.name}.")


@lru_cache(maxsize=1 << 16)
def canonical(pattern: Pattern) -> Pattern:
    """Choose between a pattern and its mirror image, which in a symmetric relation are one rule."""

    def naturalness(form: Pattern) -> tuple[int, str]:
        if form.row:
            return form.row.index(SLOTS[0]), str(form)
        return (*_SUBJECT_FIRST, form.steps[0]).index(form.steps[0]), str(form)

    return min(pattern, pattern.swapped(), key=naturalness)


@lru_cache(maxsize=1 << 16)
def _is_exact(pattern: Pattern) -> bool:
    has_gap = any(GAP in path.steps for path in pattern.paths)
    return not (pattern.row or has_gap or any(item.is_noun_class for item in pattern.all_items))


@lru_cache(maxsize=1 << 16)
def _content_words(pattern: Pattern) -> tuple[Word, ...]:
    found = [likely_word(t) for t in pattern.row if t.isalpha() and t not in FUNCTION_WORDS]
    for lemma, pos, details in pattern.all_items:
        if pos:
            found.append((lemma, pos))
            found += [(d, "n") if pos == "v" else likely_word(d, ("NOUN", "ADJ")) for d in details]
    return tuple(dict.fromkeys(word for word in found if word[0] not in ("be", "have")))


def likely_word(token: str, order: tuple[str, ...] = ("NOUN", "VERB", "ADJ")) -> Word:
    """The likeliest lemma of a token that was never tagged."""
    lemmas = inflections().getAllLemmas(token)
    if token.endswith(("ed", "ing")) or token == "born":
        order = ("VERB", *order)
    part = next((part for part in order if part in lemmas), None)
    return (lemmas[part][0], part[0].lower()) if part else (token, "n")


def possible_lemmas(token: str) -> set[str]:
    """The token itself, and each lemma that it is a form of."""
    return {token}.union(*inflections().getAllLemmas(token).values())
