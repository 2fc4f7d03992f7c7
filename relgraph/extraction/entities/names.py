"""What is left of a name when spelling, titles and legal suffixes are set aside."""

import re
import unicodedata
from functools import lru_cache

from relgraph.text.english.words import HONORIFICS, LEGAL_FORMS

LEGAL_SUFFIXES = LEGAL_FORMS | {"company", "and"}  # "Brill and Company"
TITLES = HONORIFICS | {"doctor", "president", "professor", "senator"}
GENERATIONS = frozenset(["jr", "sr", "ii", "iii", "iv"])
SMALL_WORDS = frozenset(["and", "de", "for", "of", "the"])

Words = tuple[str, ...]


@lru_cache(maxsize=200_000)
def spelling(name: str) -> Words:
    """Return a name's words without case, accents, punctuation or a leading "the"."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name)).casefold()
    plain = re.sub(r"(?<=\b\w)\.(?=\w\b)|['’]", "", plain).replace("&", " and ")
    words = re.findall(r"[^\s.,;:!?\"“”‘`()\[\]<>/_–—-]+", plain) or [name]
    return tuple(words[1:] if words[0] == "the" and len(words) > 1 else words)


def company_words(name: str) -> Words:
    """Return ("acme",) for "The ACME Co., Ltd."."""
    words = spelling(name)
    while len(words) > 1 and words[-1] in LEGAL_SUFFIXES:
        words = words[:-1]
    return words


def person_words(name: str) -> Words:
    """Return ("marie", "curie") for "Dr. Marie Curie"."""
    words = spelling(name)
    while len(words) > 1 and words[0] in TITLES:
        words = words[1:]
    return words


def is_bare(person: Words) -> bool:
    """Tell whether a person's name is too short to mean the same person in another document."""
    return (
        sum(len(word) > 1 or not word.isascii() for word in person if word not in GENERATIONS) < 2
    )


def without_middle_names(person: Words) -> Words:
    last = 2 if person[-1] in GENERATIONS else 1
    return (person[0], *person[1:][-last:])


def acronyms(name: str) -> set[str]:
    """Return the ways in which a name of several words may be abbreviated."""
    forms = [spelling(name), company_words(name)]
    forms += [tuple(word for word in words if word not in SMALL_WORDS) for words in forms]
    return {"".join(word[0] for word in words) for words in forms if len(words) > 1}
