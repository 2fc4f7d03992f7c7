"""The dependency paths of FB15k-237's textual triples, put into words."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from relgraph.errors import InputError
from relgraph.loaders.patterns import FIRST, SECOND, ForeignPattern, checked_tokens, count_of
from relgraph.loaders.table import split_tabs
from relgraph.loaders.textfile import read_lines

STEP = re.compile(r":<(-?)(\w+)>:")  # "<-dep>" climbs to a head; "<dep>" descends to a dependent
MAX_STEPS = 30
BEFORE_HEAD = {"nsubj", "nsubjpass", "csubj", "nn", "poss", "amod", "advmod", "num", "det", "aux"}
OBJECTS = {"dobj", "iobj", "ccomp", "xcomp"}
# The function words that a path leaves out, between a dependent and its head.
LINKS = {"poss": "'s", "nsubjpass": "was", "appos": ",", "conj": "and", "rcmod": ", who"}


@dataclass
class _Word:
    text: str
    dependents: list[tuple[str, _Word]] = field(default_factory=list)


def read_fb15k237(path: Path) -> Iterator[ForeignPattern]:
    """Yield a pattern for each line "entity, path, entity, count".

    Those lines name no relation. If the file also has the set's triples "entity, relation, entity",
    a path gets each relation that holds between its entities, and others are left out.
    """
    relations: dict[tuple[str, str], list[str]] = defaultdict(list)
    for _, (first, middle, second, *_) in _triples(path):
        if middle.startswith("/"):
            relations[first, second].append(middle)
    for number, (first, middle, second, *count) in _triples(path):
        if middle.startswith("/"):
            continue
        forward, backward = relations.get((first, second), []), relations.get((second, first), [])
        readings = [(name, FIRST, SECOND) for name in (forward if relations else [""])]
        readings += [(name, SECOND, FIRST) for name in backward]
        frequency = count_of(count[0], path, number) if count else 1
        for name, x, y in readings:
            words = _in_words(middle.replace("[XXX]", x).replace("[YYY]", y), path, number)
            tokens = checked_tokens(words, "[XXX] and [YYY]", path, number)
            yield ForeignPattern(name, tokens, bool(name), frequency)


def _triples(path: Path) -> Iterator[tuple[int, list[str]]]:
    for number, line in read_lines(path):
        cells = [cell.strip() for cell in split_tabs(line.strip())]
        if len(cells) not in (3, 4):
            problem = "needs tab-separated entity, path, entity and count; is --format right?"
            raise InputError(path, number, problem)
        yield number, cells


def _in_words(dependency_path: str, path: Path, line: int) -> str:
    parts = STEP.split(dependency_path)
    words, directions, labels = [_Word(text) for text in parts[::3]], parts[1::3], parts[2::3]
    if not 0 < len(labels) <= MAX_STEPS or directions != sorted(directions, reverse=True):
        problem = f"needs a path of 1 to {MAX_STEPS} steps, first up (<-dep>), then down (<dep>)"
        raise InputError(path, line, problem)
    for left, right, climbs, label in zip(words, words[1:], directions, labels, strict=False):
        head, dependent = (right, left) if climbs else (left, right)
        head.dependents.append((label, dependent))
    return _phrase(words[directions.count("-")])


def _phrase(word: _Word) -> str:
    before, after = [], []
    # A subject stands outside a modifier of the same word, and an object inside one.
    for label, dependent in sorted(word.dependents, key=lambda each: _distance(each[0])):
        link = "is" if label == "nsubj" and not _is_verb(word) else LINKS.get(label, "")
        if label in BEFORE_HEAD:
            before.append(f"{_phrase(dependent)} {link}")
        else:
            after.append(f"{link} {_phrase(dependent)}")
    return " ".join([*reversed(before), word.text, *after])


def _distance(label: str) -> int:
    return 0 if label in OBJECTS else 2 if "subj" in label else 1


def _is_verb(word: _Word) -> bool:
    """A path has no tags and no copula, so "X wife of Y" must be told from "X lives in Y"."""
    from lemminflect import getAllLemmas

    if any(label in OBJECTS for label, _ in word.dependents):
        return True
    lemmas = getAllLemmas(word.text)
    is_inflected = any(lemma != word.text for lemma in lemmas.get("VERB", ()))
    return is_inflected or lemmas.keys() == {"VERB"}
