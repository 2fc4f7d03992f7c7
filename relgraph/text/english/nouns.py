"""What kind of thing each common noun names, worked out once from WordNet."""

import json
import re
from collections import Counter
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from relgraph.progress import SILENT
from relgraph.resources.optional_imports import inflections
from relgraph.text.english.gazetteer import gazetteer
from relgraph.text.english.lists import word_table

_BY_FILE = {
    "noun.person": "person",
    "noun.location": "place",
    "noun.communication": "work",
    "noun.artifact": "thing",
    "noun.act": "event",
    "noun.event": "event",
}
_ORGANISED = {"organization.n.01", "body.n.02", "social_group.n.01"}
_UNORGANISED = {"kin.n.02", "gathering.n.01", "state.n.04"}


@cache
def noun_classes() -> dict[str, str]:
    """Map nouns to person, org, place, work, thing or event, by their commonest senses."""
    from relgraph.resources.downloads import cached

    folder = cached("noun-classes-1", _build, SILENT)
    classes: dict[str, str] = json.loads((folder / "classes.json").read_text(encoding="utf-8"))
    return classes | word_table("words.noun_classes")


@cache
def noun_files() -> dict[str, str]:
    """Map nouns to the lexicographer file of their commonest sense: "artifact", "body", "act"."""
    from relgraph.resources.downloads import cached

    path = cached("noun-files-1", _build_files, SILENT) / "files.json"
    files: dict[str, str] = json.loads(path.read_text(encoding="utf-8"))
    return files


def is_a_word(word: str) -> bool:
    """Whether a word has a common meaning, though it may be a name as well: "Lords", "Waters"."""
    return gazetteer().is_ordinary(word) or word.lower().removesuffix("s") in noun_classes()


@lru_cache(maxsize=1 << 16)
def singular(noun: str) -> str:
    """Return a lower-case noun's singular.

    >>> [singular(noun) for noun in ("rashes", "mice", "diabetes", "statins", "virus")]
    ['rash', 'mouse', 'diabetes', 'statin', 'virus']
    """
    if lemmas := inflections().getAllLemmas(noun, "NOUN").get("NOUN"):
        return lemmas[0]
    return re.sub(r"(?<=\w\w[^siuae])s$", "", noun)


def _build(folder: Path, scratch: Path) -> None:
    from relgraph.resources.wordnet import open_wordnet

    wordnet = open_wordnet()
    classes = {}
    for noun in wordnet.all_lemma_names("n"):
        if "_" in noun:
            continue
        votes: Counter[str | None] = Counter()
        senses = [lemma for lemma in wordnet.lemmas(noun, "n") if not lemma.name().istitle()]
        for rank, lemma in enumerate(senses[:4], start=1):
            votes[_class_of(lemma.synset())] += 100 // rank**2
        if votes and (winner := votes.most_common(1)[0][0]):
            classes[noun] = winner
    (folder / "classes.json").write_text(json.dumps(classes), encoding="utf-8")


def _build_files(folder: Path, scratch: Path) -> None:
    from relgraph.resources.hyponyms import first_sense
    from relgraph.resources.wordnet import open_wordnet

    nouns = filter(str.isalpha, open_wordnet().all_lemma_names("n"))
    files = {noun: sense.lexname()[5:] for noun in nouns if (sense := first_sense(noun))}
    (folder / "files.json").write_text(json.dumps(files), encoding="utf-8")


def _class_of(synset: Any) -> str | None:
    if synset.lexname() == "noun.group":
        above = {step.name() for path in synset.hypernym_paths() for step in path}
        return "org" if above & _ORGANISED and not above & _UNORGANISED else None
    return _BY_FILE.get(synset.lexname())
