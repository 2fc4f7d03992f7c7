"""Link each synset to the words in its definition or its examples."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise

from relgraph.records import Word
from relgraph.semantics.knowledge import KnowledgeBase, Matrix, matrix_of
from relgraph.semantics.stop_words import STOP_WORDS

_TOKEN = re.compile(r"[a-z]+(?:-[a-z]+)*")


def link_glosses(
    base: KnowledgeBase, texts: Sequence[str], lemmas: Callable[[str], Iterable[Word]]
) -> Matrix:
    """Link each synset to the most frequent sense of each content word in its text.

    `lemmas` gives the words that a token can be a form of. Choosing senses by their overlap
    with the gloss instead made disambiguation worse.
    """
    compounds = {word[:-2] for word in base.words if "_" in word}
    synsets, frequencies = base.sense_synsets.tolist(), base.frequencies.tolist()

    @cache
    def meanings(token: str) -> list[int]:
        senses = [sense for word in lemmas(token) for sense in base.senses_of(base.find(word))]
        return [synsets[sense] for sense in sorted(senses, key=lambda sense: -frequencies[sense])]

    def targets(synset: int, token: str) -> Iterator[int]:
        if synset not in meanings(token):  # a synset's own word is no link
            yield from meanings(token)[:1]
        elif "_" in token:  # but "a married woman", for wife, still says "married"
            for part in token.split("_"):
                yield from targets(synset, part)

    links = [
        (synset, target)
        for synset, text in enumerate(texts)
        for token in _content_tokens(text, compounds)
        for target in targets(synset, token)
    ]
    return matrix_of(links, (len(texts), len(texts)))


def _content_tokens(text: str, compounds: set[str]) -> Iterator[str]:
    pairs = pairwise([*_TOKEN.findall(text.lower()), ""])
    for token, following in pairs:
        if token in STOP_WORDS:
            continue
        pair = f"{token}_{following}"
        if following in STOP_WORDS or compounds.isdisjoint((pair, pair.removesuffix("s"))):
            yield token
        else:
            next(pairs, None)
            yield pair
