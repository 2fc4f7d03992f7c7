"""Say which relation an unlabelled rule is likely to express, from the relations' subgraphs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lemminflect import getAllLemmas

from relgraph.records import Word
from relgraph.semantics.knowledge import KnowledgeBase
from relgraph.semantics.records import CoreSynset
from relgraph.semantics.stop_words import STOP_WORDS

# The corpus may never have used a word that would have joined the subgraph. It counts this much.
NEIGHBOUR_WEIGHT = 0.1

_SLOT_OR_TOKEN = re.compile(r"\{[^{}]*\}|([^\W\d]+(?:-\w+)*)")
_PARTS_OF_SPEECH = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


@dataclass(frozen=True)
class Assignment:
    rule: str
    relation: str
    score: float  # the share of the subgraph's sense counts that the rule's words account for
    synsets: tuple[str, ...]  # those that the words name, or are linked to


def score_rule(
    base: KnowledgeBase, rule: str, relation: str, core: Sequence[CoreSynset]
) -> Assignment:
    """Score a rule's text, such as "{a} is the widow of {b}", for one relation."""
    weights: dict[str, float] = {}
    for token in filter(None, _SLOT_OR_TOKEN.findall(rule.lower())):
        evidence = [each for word in _readings(token) for each in _evidence(base, word, core)]
        if evidence:
            weight, synset = max(evidence)
            weights[synset] = max(weight, weights.get(synset, 0))
    total = sum(map(_weight, core))
    return Assignment(rule, relation, sum(weights.values()) / total, tuple(weights))


def _readings(token: str) -> list[Word]:
    """A few words with slots in them cannot be tagged well, so try each part of speech."""
    if token in STOP_WORDS:
        return []
    lemmas = getAllLemmas(token)
    return [
        (lemma, pos) for tag, pos in _PARTS_OF_SPEECH.items() for lemma in lemmas.get(tag, [token])
    ]


def _evidence(
    base: KnowledgeBase, word: Word, core: Sequence[CoreSynset]
) -> Iterator[tuple[float, str]]:
    senses, numbers = base.synsets_of(word), base.synset_numbers
    for synset in core if senses else ():
        if synset.id in senses:
            yield _weight(synset), synset.id
        elif synset.top and base.relatives[numbers[senses[0]], numbers[synset.id]]:
            yield NEIGHBOUR_WEIGHT * _weight(synset), synset.id


def _weight(synset: CoreSynset) -> int:
    return synset.count + 1  # a sense of `says` may have no count
