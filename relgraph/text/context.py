"""Choose the sentences that must be read to know who some mentions are."""

import re
from bisect import bisect_right
from collections.abc import Collection

from relgraph.records import Span
from relgraph.text.mentions import Mention
from relgraph.text.names import NAME_REACH
from relgraph.text.reading import Reading
from relgraph.text.words import FUNCTION_WORDS

_CAPITALISED = re.compile(r"\b[^\W\da-z_][^\W\d_]+")
_NEARBY = 3  # sentences back, in which a pronoun's name is likely to stand


def context(
    text: str, spans: list[Span], number: int, reading: Reading, mentions: Collection[Mention]
) -> list[int]:
    """A name needs the sentences that share a word with it, and a pronoun all that came before."""
    sentence = reading.sentence
    first, end = (
        bisect_right(spans, (place, 0))
        for place in (sentence.start - NAME_REACH, sentence.end + NAME_REACH)
    )
    names = [text[slice(*mention.span(sentence))] for mention in mentions if mention.form == "name"]
    is_acronym = any(map(str.isupper, names))  # its full name has none of its words
    points_back = any(mention.form in ("pronoun", "description") for mention in mentions)
    if points_back:
        names.append(text[spans[max(number - _NEARBY, 0)][0] : sentence.end])
    sought = _name_words(" ".join(names))
    return [0] + [
        other
        for other in range(first, end)
        if (other < number and (points_back or is_acronym))
        or not sought.isdisjoint(_name_words(text[slice(*spans[other])]))
    ]


def _name_words(text: str) -> set[str]:
    return {word.lower() for word in _CAPITALISED.findall(text)} - FUNCTION_WORDS
