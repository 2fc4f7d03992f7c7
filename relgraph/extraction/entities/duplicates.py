"""Find the names that were kept apart, though they may well be of one thing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from relgraph.text import names
from relgraph.text.english.nouns import is_a_word

# From the likeliest. Each is a key that two such names share.
SAME = "the same name, in different documents"
SPELLING = "they differ by one letter"
START = "one is the start of the other"
INITIAL = "one has just the initial"
ACRONYM = "one may be the other's initials"
SURNAME = "one is the other's surname"
REASONS = (SAME, SPELLING, START, INITIAL, ACRONYM, SURNAME)

_MOST_RIVALS = 3  # where more names fit, none is likely
_SHORTEST_MISSPELLING = 7  # letters


def likely_pairs(named: Sequence[tuple[str, str]]) -> Iterator[tuple[int, int, str]]:
    """Yield the places of two of the (name, type) pairs, the fuller name first, and a reason.

    >>> list(likely_pairs([("T. Hale", "PERSON"), ("Tom Hale", "PERSON"), ("Hale", "PLACE")]))
    [(1, 0, 'one has just the initial')]
    """
    whole, longer = defaultdict(list), defaultdict(list)
    misspelled = defaultdict(set)
    for number, (name, kind) in enumerate(named):
        words = names.person_words(name) if kind == "PERSON" else names.company_words(name)
        whole[kind, words].append(number)
        for short, reason in _short_forms(name, kind, words):
            longer[kind, short].append((number, reason))
        if len(letters := "".join(words)) >= _SHORTEST_MISSPELLING and letters.isalpha():
            for gap in range(len(letters) + 1):
                misspelled[kind, letters[:gap] + letters[gap + 1 :]].add(words)
    for key, (first, *others) in whole.items():
        yield from ((first, other, SAME) for other in others)
        if len(fuller := longer.get(key, ())) <= _MOST_RIVALS:
            yield from ((full, first, reason) for full, reason in fuller)
    pairs = {
        (whole[kind, one][0], whole[kind, other][0])
        for (kind, _), alike in misspelled.items()
        if len(alike) <= _MOST_RIVALS
        for one, other in combinations(sorted(alike), 2)
    }
    yield from ((one, other, SPELLING) for one, other in sorted(pairs))


def _short_forms(name: str, kind: str, words: names.Words) -> Iterator[tuple[names.Words, str]]:
    if len(words) < 2:
        return
    if kind == "PERSON":
        yield words[-1:], SURNAME
        if len(words[0]) > 1:
            yield (words[0][0], words[-1]), INITIAL
        return
    for length in range(1, len(words)):
        if length > 1 or not is_a_word(words[0]):
            yield words[:length], START
    yield from (((each,), ACRONYM) for each in sorted(names.acronyms(name)) if len(each) > 2)
