"""Whether a sentence says that something held and no longer does."""

from collections.abc import Collection, Iterable

from relgraph.text.english.lists import word_list
from relgraph.text.parsing.parse import Sentence

_PAST = word_list("factuality.past_holders")
_LEAVING = word_list("factuality.leaving")


def has_ended(sentence: Sentence, tokens: Iterable[int], said: Collection[str] = ()) -> bool:
    """Judge a statement by the words that carry it.

    `said` has the relation's own words: who resigned has not ended the relation "resigned from".
    """
    return any(map(_Ending(sentence, said).is_of, tokens))


class _Ending:
    def __init__(self, sentence: Sentence, said: Collection[str]) -> None:
        self.sentence, self.below = sentence, sentence.below
        self.past, self.leaving = _PAST.difference(said), _LEAVING.difference(said)

    def is_of(self, token: int) -> bool:
        sentence = self.sentence
        if sentence.tags[token][0] == "V":
            return self.is_over(token) or self.is_leaving(token)
        if self.is_former(token):
            return True
        while sentence.deps[token] == "conj":  # "the former chairman and president"
            is_shared = all(sentence.deps[i] not in ("det", "amod") for i in self.below(token))
            token = sentence.heads[token]
            if is_shared and self.is_former(token):
                return True
        head = sentence.heads[token]
        if sentence.deps[token] == "pobj" and sentence.lemmas[head] in ("as", "from"):
            head = sentence.heads[head]
        elif sentence.deps[token] not in ("attr", "oprd", "acomp"):
            return False
        if sentence.tags[head][0] == "N":  # "resigned her post as treasurer"
            return self.is_leaving(head) or self.is_leaving(sentence.heads[head])
        was_earlier = any(sentence.lemmas[i] == "previously" for i in self.below(head))
        return was_earlier or self.is_over(head) or self.is_leaving(head)

    def is_former(self, noun: int) -> bool:
        """The parser may hang the "former" of "former Acme boss Bo Li" on any of those words."""
        sentence, first = self.sentence, noun
        while first and sentence.tags[first - 1][:2] in ("NN", "JJ", "HY", "RB"):
            first -= 1
        words = {word.lower().partition("-")[0] for word in sentence.words[first : noun + 1]}
        return not self.past.isdisjoint(words) or self.is_over(noun)

    def is_over(self, token: int) -> bool:
        """As in "no longer works", "used to work" and "worked until 1990"."""
        sentence = self.sentence
        words = {sentence.words[i].lower() for i in self.below(token)}
        is_denied = any(sentence.deps[i] == "neg" for i in self.below(token))
        is_habit = sentence.lemmas[max(token - 2, 0) : token] == ["use", "to"] and not any(
            sentence.deps[i] == "auxpass" for i in self.below(token - 2)
        )
        has_end = "until" in words and not is_denied and sentence.tags[token] in ("VBD", "VBN")
        return has_end or is_habit or "longer" in words or "formerly" in words & self.past

    def is_leaving(self, token: int) -> bool:
        """Who "will resign as" treasurer is still the treasurer."""
        sentence, below = self.sentence, self.below(token)
        particles = [sentence.lemmas[i] for i in below if sentence.deps[i] == "prt"]
        is_open = any(sentence.tags[i] in ("MD", "TO") or sentence.deps[i] == "neg" for i in below)
        return "_".join([sentence.lemmas[token], *particles]) in self.leaving and not is_open
