"""What kind of thing each common noun names, worked out once from WordNet."""

import json
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

from relgraph.progress import SILENT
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


def is_a_word(word: str) -> bool:
    """Whether a word has a common meaning, though it may be a name as well: "Lords", "Waters"."""
    return gazetteer().is_ordinary(word) or word.lower().removesuffix("s") in noun_classes()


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


def _class_of(synset: Any) -> str | None:
    if synset.lexname() == "noun.group":
        above = {step.name() for path in synset.hypernym_paths() for step in path}
        return "org" if above & _ORGANISED and not above & _UNORGANISED else None
    return _BY_FILE.get(synset.lexname())
