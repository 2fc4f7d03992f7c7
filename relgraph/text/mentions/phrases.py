"""Find the noun phrases that are no names. Unlike mentions, they may lie inside one another."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from relgraph.records import THING
from relgraph.text.english.lists import word_list
from relgraph.text.english.nouns import is_a_word, noun_classes
from relgraph.text.english.words import HONORIFICS
from relgraph.text.mentions.mention import Mention
from relgraph.text.parsing.parse import Sentence

_MODIFIERS = frozenset(["compound", "amod", "nmod", "nummod"])
_LIKE_DETERMINERS = word_list("mentions.like_determiners") | HONORIFICS
_LONGEST, _DEEPEST = 8, 3  # words in front of the head, and links down to them


def find_phrases(sentence: Sentence, mentions: list[Mention]) -> Iterator[Mention]:
    """Yield each noun with its modifiers and no determiner, and each number in words."""
    named = {t for m in mentions if m.form != "description" for t in range(m.first, m.end)}
    for head, tag in enumerate(sentence.tags):
        is_prefix = (
            sentence.words[head + 1 : head + 2] == ["-"] and sentence.deps[head] != "npadvmod"
        )
        if head in named or (is_prefix and sentence.spans[head][1] == sentence.spans[head + 1][0]):
            continue
        if tag == "CD" and sentence.tags[sentence.heads[head]] != "CD":
            yield Mention(_edge(sentence, head), head + 1, "CARDINAL", "phrase", head)
        elif tag[0] == "N" and any(map(str.isalpha, sentence.words[head])):
            first = _start(sentence, head, named)
            yield Mention(first, _end(sentence, head, named), THING, "phrase", head)


def narrowed(sentence: Sentence, phrase: Mention, others: Collection[int]) -> Mention:
    """Cut a phrase short of some tokens: beside aspirin, "aspirin poisoning" is "poisoning"."""
    before = [token for token in others if phrase.first <= token < phrase.head]
    first = max(before) + 1 if before else phrase.first
    while first < phrase.head and sentence.tags[first] in ("POS", "HYPH", ",", "CC"):
        first += 1
    is_cut = any(phrase.head < token < phrase.end for token in others)
    return replace(phrase, first=first, end=phrase.head + 1 if is_cut else phrase.end)


def descriptor(sentence: Sentence, head: int) -> int | None:
    """Return the noun in front of an unknown word that says what it is: "the drug velotrabine"."""
    is_compound = head > 1 and sentence.heads[head - 1] == head and sentence.tags[head - 1] == "NN"
    if not is_compound or is_a_word(sentence.lemmas[head]) or sentence.tags[head] == "NNS":
        return None
    has_article = any(
        sentence.heads[token] == head and sentence.lemmas[token] == "the" for token in range(head)
    )
    return head - 1 if has_article and sentence.lemmas[head - 1] in noun_classes() else None


def _start(sentence: Sentence, head: int, named: Collection[int]) -> int:
    words, tags, first = sentence.words, sentence.tags, head
    if descriptor(sentence, head) is not None:
        return head
    is_post = noun_classes().get(sentence.lemmas[head]) == "person"
    for token in range(head - 1, max(head - _LONGEST, 0) - 1, -1):
        if sentence.heads[token] != head or tags[token] == "HYPH":
            continue
        dep, edge = sentence.deps[token], _edge(sentence, token)
        is_eponym = dep == "poss" and token in named and tags[token] == "NNP" and first == head
        # "X-induced" says something of the phrase, and "Acme" is no part of the post "Acme CEO".
        is_statement = tags[token] == "VBN" and edge < token and words[token - 1] == "-"
        is_outside = is_statement or (is_post and token in named)
        if is_outside or not (dep in _MODIFIERS or is_eponym):
            break
        first = edge
    while first < head and words[first + 1] != "-" and _is_determiner(sentence, first):
        first += 1
    return first


def _is_determiner(sentence: Sentence, token: int) -> bool:
    word = sentence.words[token].lower().rstrip(".")
    return sentence.tags[token] in ("CD", "DT", "PRP$") or word in _LIKE_DETERMINERS


def _edge(sentence: Sentence, token: int) -> int:
    """Return the first token of those that hang on this one."""
    below = {token}
    for _ in range(_DEEPEST):
        below |= {i for i in range(max(token - _LONGEST, 0), token) if sentence.heads[i] in below}
    first = token
    while first - 1 in below:
        first -= 1
    return first


def _end(sentence: Sentence, head: int, named: Collection[int]) -> int:
    """A bare noun after "of" belongs to the phrase, as in "loss of memory"."""
    words, tags = sentence.words, sentence.tags
    if words[head + 1 : head + 2] == ["of"] and sentence.heads[head + 1] == head:
        for token in range(head + 2, min(head + 5, len(words))):
            if token in named or tags[token][0] not in "NJ":
                break
            if sentence.heads[token] == head + 1:
                return token + 1
    return head + 1
