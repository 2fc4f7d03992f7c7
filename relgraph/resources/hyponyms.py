"""The nouns that WordNet files under a kind of thing."""

import re
from collections.abc import Callable, Sequence
from typing import Any

# From synsets' ids, each noun below them with the rank of its first such sense.
type HyponymSource = Callable[[Sequence[str]], dict[str, int]]

_AFTER_THE_NOUN = re.compile(r" (?:of|for|in|that|which|who|with|from|to|such as|used)\b.*")


def first_sense(noun: str) -> Any:
    """Return the usual synset of a noun, or None."""
    from relgraph.resources.wordnet import open_wordnet

    senses = open_wordnet().lemmas(noun.lower().replace(" ", "_"), "n")
    return senses[0].synset() if senses else None


def named_senses(means: str) -> list[Any]:
    """Return the synsets of the nouns in a description such as "a disease or a side effect"."""
    from relgraph.resources.wordnet import open_wordnet

    senses = []
    for phrase in re.split(r",|;|\b(?:or|and)\b", _AFTER_THE_NOUN.sub("", means.lower())):
        words = re.findall(r"[\w-]+", phrase)
        endings = ("_".join(words[start:]) for start in range(len(words)))
        nouns = (form for each in endings for form in open_wordnet().base_forms(each, "n"))
        senses += [first_sense(noun) for noun in [next(nouns, None)] if noun]
    return list(dict.fromkeys(filter(None, senses)))


def hyponyms_in_files(roots: Sequence[str]) -> dict[str, int]:
    """For where the graph holds only a part of WordNet."""
    from relgraph.resources.wordnet import open_wordnet

    wordnet = open_wordnet()
    tops = [wordnet.synset(root) for root in roots]
    below = {*tops, *(each for top in tops for each in top.closure(lambda s: s.hyponyms()))}
    nouns = {name.lower() for synset in below for name in synset.lemma_names()}
    return {
        noun: next(n for n, s in enumerate(wordnet.lemmas(noun, "n"), 1) if s.synset() in below)
        for noun in nouns
    }
