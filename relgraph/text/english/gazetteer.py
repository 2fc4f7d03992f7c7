"""Word lists that say what a capitalised word is likely to be, worked out once from NLTK's data."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from relgraph.progress import SILENT


class Gazetteer(NamedTuple):
    """All in lower case."""

    given_names: dict[str, str]  # with "he" or "she", or "" for a name that both bear
    places: frozenset[str]
    ordinary: frozenset[str]  # words that name nobody and nowhere

    def is_ordinary(self, word: str) -> bool:
        word = word.lower()
        return word in self.ordinary or (word[-1:] == "s" and word[:-1] in self.ordinary)


@cache
def gazetteer() -> Gazetteer:
    from relgraph.resources.downloads import cached

    path = cached("gazetteer-3", _build, SILENT) / "gazetteer.json"
    given_names, *lists = json.loads(path.read_text(encoding="utf-8"))
    return Gazetteer(given_names, *map(frozenset, lists))


def _build(folder: Path, scratch: Path) -> None:
    from relgraph.resources.downloads import nltk_corpus
    from relgraph.resources.wordnet import open_wordnet

    given_names: dict[str, str] = {}
    for pronoun, file in (("he", "male.txt"), ("she", "female.txt")):
        with nltk_corpus("names").join(file).open("ascii") as stream:
            for name in set(stream.read().lower().split()):
                given_names[name] = "" if name in given_names else pronoun
    places, proper, ordinary = set(), set(), set()
    wordnet = open_wordnet()
    for synset in wordnet.all_synsets():
        for name in synset.lemma_names():
            if synset.instance_hypernyms():
                proper.add(name.lower())
                if synset.lexname() == "noun.location" and wordnet.synsets(name, "n")[0] == synset:
                    places.add(name.lower().replace("_", " ").replace(".", ""))
            elif name.isalpha() and name.islower():
                ordinary.add(name)
    ordinary -= proper | given_names.keys()
    lists = given_names, sorted(places), sorted(ordinary)
    (folder / "gazetteer.json").write_text(json.dumps(lists), encoding="utf-8")
