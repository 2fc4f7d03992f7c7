"""What is left of a name when spelling, titles and legal suffixes are set aside."""

import re
import unicodedata
from collections.abc import Container
from functools import lru_cache

from relgraph.text.english.gazetteer import gazetteer
from relgraph.text.english.lists import word_list
from relgraph.text.english.nouns import is_a_word
from relgraph.text.english.words import HONORIFICS, LEGAL_FORMS

LEGAL_SUFFIXES = LEGAL_FORMS | word_list("names.further_legal_suffixes")  # "Brill and Company"
TITLES = HONORIFICS | word_list("names.further_titles")
GENERATIONS = word_list("names.generations")
_UNITS = word_list("names.units")
_NOT_IN_ACRONYMS = word_list("names.not_in_acronyms")
_LEGAL_FORMS_AND_JOINT = LEGAL_FORMS | {"and"}  # "Brill & Co"

Words = tuple[str, ...]


@lru_cache(maxsize=200_000)
def spelling(name: str) -> Words:
    """Return a name's words without case, accents, punctuation or a leading "the"."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name)).casefold()
    plain = re.sub(r"(?<=\b\w)\.(?=\w\b)|['’]", "", plain).replace("&", " and ")
    words = re.findall(r"[^\s.,;:!?\"“”‘`()\[\]<>/_–—-]+", plain) or [name]
    return tuple(words[1:] if words[0] == "the" and len(words) > 1 else words)


@lru_cache(maxsize=200_000)
def company_words(name: str) -> Words:
    """Return ("acme",) for "The ACME Co., Ltd."."""
    return _stripped(spelling(name), (), LEGAL_SUFFIXES)


def person_words(name: str) -> Words:
    """Return ("marie", "curie") for "Dr. Marie Curie"."""
    return _stripped(spelling(name), TITLES, ())


def identifying_words(name: str) -> Words:
    """For a name whose type is not known yet, so that "Company" and "President" may be telling."""
    return _stripped(spelling(name), HONORIFICS, _LEGAL_FORMS_AND_JOINT)


def _stripped(words: Words, first: Container[str], last: Container[str]) -> Words:
    while len(words) > 1 and words[-1] in last:
        words = words[:-1]
    while len(words) > 1 and words[0] in first:
        words = words[1:]
    return words


def is_bare(person: Words) -> bool:
    """Tell whether a person's name is too short to mean the same person in another document."""
    return (
        sum(len(word) > 1 or not word.isascii() for word in person if word not in GENERATIONS) < 2
    )


@lru_cache(maxsize=200_000)
def is_generic(name: str) -> bool:
    """Tell whether many a country or firm has a unit of this name.

    >>> [is_generic(name) for name in ("Interior Department", "Ministry of Health", "Ohio Senate")]
    [True, True, False]
    """
    words = spelling(name)
    head = words[0] if words[1:2] in (("of",), ("for",)) else words[-1]
    telling = [word for word in words if word not in _NOT_IN_ACRONYMS]
    return head in _UNITS and len(telling) <= 2 and all(map(_is_common, telling))


def _is_common(word: str) -> bool:
    return word in _UNITS or (is_a_word(word) and word not in gazetteer().places)


def without_middle_names(person: Words) -> Words:
    last = 2 if person[-1] in GENERATIONS else 1
    return (person[0], *person[1:][-last:])


@lru_cache(maxsize=200_000)
def acronyms(name: str) -> set[str]:
    """Return the ways in which a name of several words may be abbreviated."""
    forms = [spelling(name), company_words(name)]
    forms += [tuple(word for word in words if word not in _NOT_IN_ACRONYMS) for words in forms]
    return {"".join(word[0] for word in words) for words in forms if len(words) > 1}
