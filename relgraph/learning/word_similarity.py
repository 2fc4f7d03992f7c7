"""How near the words in a relation's cues are to its own, by a model of word meanings."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from relgraph.learning.cases import Case
from relgraph.learning.role_nouns import kind_noun
from relgraph.learning.teacher import Teacher
from relgraph.records import Relation
from relgraph.rules.cue import Cue, Feature, Symbol, role_key
from relgraph.rules.pattern import Pattern

MOST_WORDS = 4000  # the commonest get a direction in meaning
FAR = 0.45  # a word less near than this is expected to say nothing

_OFF_TOPIC = 0.6


def describe(relation: Relation) -> str:
    """The words of a relation's sentences and name."""
    said = re.sub(r"\{\w+\}", "", " ".join(relation.says))
    return " ".join(f"{said} {relation.name.replace('_', ' ')}".split())


class WordSimilarity:
    """With no teacher, nothing is known of any word."""

    def __init__(self, relation: Relation, cases: Sequence[Case], teacher: Teacher | None) -> None:
        self.nearness: dict[Feature, float] = {}  # by cue, of a word on the path to the relation
        self.directions: dict[Feature, np.ndarray] = {}  # by cue
        self.aptness: dict[Cue, float] = {}  # by cue, of a word about a filler to its role
        self._by_word: dict[str, float] = {}
        if teacher:
            cues = [cue for cue, _ in Counter(c for case in cases for c in case.cues).most_common()]
            self._weigh_paths(relation, cues, teacher)
            self._weigh_kinds(relation, cues, teacher)
            self._weigh_heads(cues, teacher)

    def _weigh_paths(self, relation: Relation, cues: list[Cue], teacher: Teacher) -> None:
        words = dict([(cue, word) for cue in cues if (word := cue.path_word)][:MOST_WORDS])
        if not words:
            return
        topic = describe(relation)
        vectors = teacher.directions([*words.values(), topic])
        centre = np.mean([vectors[word] for word in words.values()], axis=0)
        self._by_word = {word: float(vectors[word] @ vectors[topic]) for word in words.values()}
        self.nearness = {cue: self._by_word[word] for cue, word in words.items()}
        self.directions = {cue: vectors[word] - centre for cue, word in words.items()}

    def _weigh_kinds(self, relation: Relation, cues: list[Cue], teacher: Teacher) -> None:
        """What is called a trophy, or has "Medal" in its name, suits the role "prize"."""
        for slot, role in enumerate(relation.roles):
            if noun := kind_noun(relation, role):
                key = role_key(relation, slot)
                words = [(cue, word) for cue in cues if (word := _kind_word(cue, key))][:MOST_WORDS]
                vectors = teacher.directions([noun, *(word for _, word in words)])
                self.aptness |= {cue: float(vectors[word] @ vectors[noun]) for cue, word in words}

    def _weigh_heads(self, cues: list[Cue], teacher: Teacher) -> None:
        """What is learned of a "handle" in a role carries over to a "knob"."""
        heads = [cue for cue in cues if cue.symbol is Symbol.HEAD][: 2 * MOST_WORDS]
        if not heads:
            return
        vectors = teacher.directions(cue.get("text") for cue in heads)
        centre = np.mean(list(vectors.values()), axis=0)
        # The path and each role have dimensions of their own.
        blocks = ["path", *dict.fromkeys(cue.get("role") for cue in heads)]
        places = dict(zip(blocks, np.eye(len(blocks), dtype=np.float32), strict=True))
        self.directions = {f: np.kron(places["path"], v) for f, v in self.directions.items()}
        for cue in heads:
            direction = vectors[cue.get("text")] - centre
            self.directions[cue] = np.kron(places[cue.get("role")], direction)

    def is_off_topic(self, pattern: Pattern) -> bool:
        """Whether a pattern has words, and none of them is near the relation's."""
        words = [word.replace("_", " ") for word, _ in pattern.words]
        nearest = max((self._by_word.get(word, 1.0) for word in words), default=0.0)
        return bool(self._by_word and pattern.lemmas) and nearest < _OFF_TOPIC


def _kind_word(cue: Cue, role: str) -> str | None:
    """The noun that a cue says describes a role's filler, or is in its name."""
    is_about_kind = cue.symbol in (Symbol.DESCRIBED_AS, Symbol.NAMED) and cue.get("role") == role
    return cue.get("text") if is_about_kind and re.fullmatch(r"[\w-]+", cue.get("text")) else None
