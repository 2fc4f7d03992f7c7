"""Tell from its raw words whether any rule could match a sentence, so as not to parse it."""

import re
from collections.abc import Iterable
from functools import cache

from relgraph.resources.optional_imports import inflections
from relgraph.rules.pattern import Pattern
from relgraph.text.english.words import SPELLED_OUT
from relgraph.text.parsing.drafts import Draft

_WORD = re.compile(r"[^\W\d_]+")
_SHORT = re.compile(rf"\b(?:{'|'.join(map(re.escape, SPELLED_OUT))})")
_NEGATION = re.compile("n['’]t")  # a token of its own
_NOT_LITERAL = re.compile(r"@\w+|\[\[\w+\]\]")

Needs = list[frozenset[str]]  # one word of each set must be in the sentence


@cache
def _forms(lemma: str) -> frozenset[str]:
    word = max(_WORD.findall(lemma.partition("_")[0]), key=len, default=lemma)
    stems = (word, word[:-1], word + word[-1])
    regular = [stem + ending for stem in stems for ending in ("s", "es", "ed", "ing", "ies", "ied")]
    listed = [form for forms in inflections().getAllInflections(word).values() for form in forms]
    return frozenset([word, *regular, *listed, *(["born"] if word == "bear" else [])])


def _needs(pattern: Pattern) -> Needs:
    if pattern.row:
        words = _WORD.findall(_NOT_LITERAL.sub("", " ".join(pattern.row)))
        return [frozenset([word]) for word in sorted(words, key=len, reverse=True)]
    lemmas = [lemma for lemma in pattern.lemmas if lemma not in ("be", "have")]  # "'s", "'d"
    return [_forms(lemma) for lemma in sorted(lemmas, key=len, reverse=True)]


class Triggers:
    """Rules indexed by their longest word, which is likely their rarest."""

    def __init__(self, patterns: Iterable[Pattern]) -> None:
        all_needs = {tuple(_needs(pattern)) for pattern in patterns}
        self.always = () in all_needs  # some rule has no word
        self._further: dict[str, list[Needs]] = {}
        for needs in () if self.always else all_needs:
            for word in needs[0]:
                self._further.setdefault(word, []).append(list(needs[1:]))

    def among_rough(self, draft: Draft) -> list[int]:
        return [number for number in draft.rough() if self.fire(draft.text(number))]

    def fire(self, sentence: str) -> bool:
        if self.always:
            return True
        spelled = _SHORT.sub(lambda short: SPELLED_OUT[short[0]], sentence)
        words = set(_WORD.findall(_NEGATION.sub(" n't", spelled.lower())))
        return any(
            all(not need.isdisjoint(words) for need in needs)
            for word in self._further.keys() & words
            for needs in self._further[word]
        )
