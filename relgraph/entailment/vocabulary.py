"""Base forms and word counts, from WordNet."""

from collections import Counter
from functools import cache, lru_cache
from typing import Any

from relgraph.records import Word
from relgraph.resources.wordnet import open_wordnet

POS_IN_SENSE_KEY = dict(zip("12345", "nvara", strict=True))


@lru_cache(maxsize=200_000)
def lemma(token: str, pos: str) -> str | None:
    """Return a token's commonest base form, if WordNet has one for this part of speech."""
    bases = open_wordnet().base_forms(token, pos)
    return max(bases, key=lambda base: frequency((base, pos)), default=None)


def noun_lemma(token: str) -> str:
    return lemma(token.lower(), "n") or token.lower()


def frequency(word: Word) -> int:
    """Return how often WordNet's tagged corpus has a word."""
    return _counts()[1][word]


def sense_share(sense: Any) -> float:
    """Return how likely a word is to have this sense. Every sense gets one more sighting."""
    form, pos = sense.name().lower(), sense.synset().pos().replace("s", "a")
    senses = open_wordnet().sense_count(form, pos)
    return (_counts()[0][sense.key()] + 1) / (frequency((form, pos)) + senses)


@cache
def _counts() -> tuple[Counter[str], Counter[Word]]:
    """Read the counts by sense and by word. nltk would search the file for each one."""
    senses: Counter[str] = Counter()
    words: Counter[Word] = Counter()
    for line in open_wordnet().raw("cntlist.rev").splitlines():
        key, _, count = line.split()
        form, _, rest = key.partition("%")
        senses[key] = int(count)
        words[form, POS_IN_SENSE_KEY[rest[0]]] += int(count)
    return senses, words
