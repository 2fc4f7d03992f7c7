"""How likely a phrase or a name is to be of a type that was learned, such as DRUG.

The judge is a logistic regression on the phrase's words, their endings and their vectors. Its
weights are among a relation's, so a rule file carries them.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from relgraph.records import THING, Relation, TypeDefinition
from relgraph.rules.cue import Cue, Feature, Symbol
from relgraph.rules.sentence_graph import SentenceGraph
from relgraph.text.coreference.names import Referent
from relgraph.text.english.nouns import is_a_word, singular
from relgraph.text.mentions.mention import VALUE_LABELS
from relgraph.text.names import spelling
from relgraph.text.parsing.parsers import FAST, load_parser

LISTED = 6.0  # log-odds, for what the user gave as one of the type
DIMENSIONS = 600  # a vector for the head, and one for the other words


class Wording(NamedTuple):
    """All by which a phrase's type is judged."""

    words: tuple[str, ...]
    head: str
    label: str = THING
    kinds: tuple[str, ...] = ()  # nouns that the text describes it with
    links: tuple[tuple[str, str], ...] = ()  # to the words around it: ("<with", "treat")

    @classmethod
    def of(cls, graph: SentenceGraph, entity: Referent) -> Wording:
        mention, lemmas = graph.mentions[entity][0], graph.sentence.lemmas
        links = (
            (step, lemmas[token])
            for step, token in graph.neighbours.get(mention.head, ())
            if not mention.first <= token < mention.end and lemmas[token].isalpha()
        )
        head, kinds = entity.head or singular(entity.key[-1]), sorted(entity.kinds)[:6]
        return cls(entity.key, head, entity.label, tuple(kinds), tuple(islice(links, 4)))

    @classmethod
    def from_text(cls, text: str) -> Wording:
        words = spelling(text)
        last = words.index("of", 1) - 1 if "of" in words[1:] else len(words) - 1
        head = singular(words[last])
        return cls((*words[:last], head, *words[last + 1 :]), head)

    def cues(self, kind: str) -> Iterator[Cue]:
        yield Symbol.TYPE_BIAS(kind)
        yield Symbol.TYPE_HEAD(kind, self.head)
        yield from (Symbol.TYPE_WORD(kind, word) for word in {*self.words} - {self.head})
        yield from (Symbol.TYPE_CALLED(kind, noun) for noun in self.kinds)
        yield from (Symbol.TYPE_LINK(kind, *link) for link in self.links)
        yield from (Symbol.TYPE_ENDING(kind, self.head[-n:]) for n in (3, 4, 5) if self.head[n:])
        if len(self.words) == 1:
            yield Symbol.TYPE_ALONE(kind, self.head)
        if self.label != THING:
            yield Symbol.TYPE_TAG(kind, self.label)
        if not is_a_word(self.head):
            yield Symbol.TYPE_TAG(kind, "unknown word")

    def vector(self) -> np.ndarray:
        others = [_vector(word) for word in self.words if word not in (self.head, "of")]
        rest = np.mean(others, axis=0) if others else np.zeros(DIMENSIONS // 2, np.float32)
        return np.concatenate([_vector(self.head), rest])


@lru_cache(maxsize=1 << 14)
def _vector(word: str) -> np.ndarray:
    vector = load_parser(FAST).vocab.get_vector(word)
    return vector / (np.linalg.norm(vector) or 1)


def can_have_a_type(entity: Referent) -> bool:
    return bool(entity.key) and entity.label not in VALUE_LABELS


class PhraseType:
    def __init__(
        self, name: str, definition: TypeDefinition, weights: Mapping[Feature, float]
    ) -> None:
        self.name, self._weights = name, weights
        self._listed = {Wording.from_text(each).words for each in definition.members}
        self._direction = np.array(
            [weights.get(Symbol.TYPE_VECTOR(name, str(n)), 0.0) for n in range(DIMENSIONS)]
        )
        self.log_odds = lru_cache(maxsize=1 << 15)(self._log_odds)

    def _log_odds(self, wording: Wording) -> float:
        words = tuple(wording.head if singular(w) == wording.head else w for w in wording.words)
        if any(words[start:] in self._listed for start in range(len(words))):
            return LISTED
        by_words = sum(self._weights.get(cue, 0.0) for cue in wording.cues(self.name))
        return by_words + float(self._direction @ wording.vector())


def phrase_types(relation: Relation, weights: Mapping[Feature, float]) -> list[PhraseType]:
    return [PhraseType(name, definition, weights) for name, definition in relation.types.items()]
