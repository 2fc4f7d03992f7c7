"""Choose the sentences that must be read to know who some mentions are."""

import re
from bisect import bisect_right
from collections.abc import Collection
from functools import cached_property

from relgraph.records import Span
from relgraph.text.coreference.names import NAME_REACH
from relgraph.text.coreference.pronouns import LOOK_BACK
from relgraph.text.english.words import SMALL_WORDS
from relgraph.text.mentions.mention import Mention
from relgraph.text.parsing.parse import Sentence

_CAPITALISED = re.compile(r"\b[^\W\da-z_][^\W\d_]+")


class Context:
    def __init__(self, text: str, spans: list[Span]) -> None:
        self._text, self._spans = text, spans

    @cached_property
    def _words(self) -> list[set[str]]:
        return [_name_words(self._text[start:end]) for start, end in self._spans]

    def of(self, number: int, sentence: Sentence, mentions: Collection[Mention]) -> list[int]:
        """A name needs the sentences that share a word with it, and a pronoun all before it too."""
        names = [self._text[slice(*m.span(sentence))] for m in mentions if m.form == "name"]
        sought = _name_words(" ".join(names))
        needs_earlier = any(map(str.isupper, names))  # an acronym's full name has none of its words
        if any(mention.form in ("pronoun", "description") for mention in mentions):
            sought = sought.union(*self._words[max(number - LOOK_BACK, 0) : number + 1])
            needs_earlier = True
        first = bisect_right(self._spans, (sentence.start - NAME_REACH, 0))
        end = bisect_right(self._spans, (sentence.end + NAME_REACH, 0))
        return [0] + [
            other
            for other in range(first, end)
            if (needs_earlier and other < number) or not sought.isdisjoint(self._words[other])
        ]


def _name_words(text: str) -> set[str]:
    return {word.lower() for word in _CAPITALISED.findall(text)} - SMALL_WORDS
