"""How a sense is used in WordNet's examples: its ending, and the small words on either side.

This tells "refer to" from "refer a patient", which no link between synsets can.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from scipy import sparse

from relgraph.semantics.knowledge import Matrix
from relgraph.semantics.stop_words import STOP_WORDS

# A synset's examples are blended with this many imagined ones, typical of its part of speech.
IMAGINED_EXAMPLES = 10

_TOKEN = re.compile(r"\w+|[^\w\s]")
_ALIKE = (
    "the a an his her their its my your our this these some",
    "is are was were be been",
    "he she they we i",
)
_STAND_INS = {word: word for word in STOP_WORDS} | {
    word: group.split()[0] for group in _ALIKE for word in group.split()
}
_NEIGHBOURS = sorted({*_STAND_INS.values(), "WORD", "STOP"})
_ENDINGS = ("none", "ing", "s", "other")
_CUES = {
    cue: number
    for number, cue in enumerate(
        [
            ("any", ""),
            *((side, word) for side in ("before", "after") for word in _NEIGHBOURS),
            *(("ending", ending) for ending in _ENDINGS),
        ]
    )
}


def cues_of(tokens: Sequence[str], place: int, lemma: str) -> tuple[int, ...]:
    """Describe how a sentence uses one of its tokens, as columns of the usage matrix."""
    token = tokens[place].lower().replace(" ", "_")
    ending = next((end for end in ("ing", "s") if token.endswith(end)), "other")
    return (
        _CUES["any", ""],
        _CUES["before", _neighbour(tokens, place - 1)],
        _CUES["after", _neighbour(tokens, place + 1)],
        _CUES["ending", "none" if token == lemma else ending],
    )


def learn_usage(synsets: Sequence[tuple[str, Iterable[str], Iterable[str]]]) -> Matrix:
    """Given each synset's part of speech, lemmas and examples, return synset by cue.

    The sum of a row over a token's cues is the log of how much likelier these are with that
    synset than with any other of its part of speech.
    """
    seen: Counter[tuple[int, int]] = Counter()
    typical: Counter[tuple[str, int]] = Counter()
    for number, (pos, lemmas, examples) in enumerate(synsets):
        for cue in _example_cues([lemma.lower() for lemma in lemmas], examples):
            seen[number, cue] += 1
            typical[pos, cue] += 1
    every = _CUES["any", ""]

    def weight(synset: int, cue: int) -> float:
        pos = synsets[synset][0]
        imagined = IMAGINED_EXAMPLES * typical[pos, cue] / typical[pos, every]
        gain = np.log1p(seen[synset, cue] / imagined)
        return -3 * gain if cue == every else gain  # the divisor of the three other cues' shares

    weights = np.array([weight(*pair) for pair in seen], np.float32)
    rows, columns = np.array(list(seen), np.int32).reshape(-1, 2).T
    return sparse.csr_array((weights, (rows, columns)), shape=(len(synsets), len(_CUES)))


def _example_cues(lemmas: list[str], examples: Iterable[str]) -> Iterator[int]:
    for example in examples:
        tokens = _TOKEN.findall(example.lower())
        uses = (
            cues_of(tokens, place, lemma)
            for place, token in enumerate(tokens)
            for lemma in lemmas
            if token.startswith(lemma[: max(3, len(lemma) - 1)])  # "marries", "moving"
        )
        yield from next(uses, ())


def _neighbour(tokens: Sequence[str], place: int) -> str:
    token = tokens[place].lower() if 0 <= place < len(tokens) else ""
    return _STAND_INS.get(token, "WORD" if token[:1].isalnum() else "STOP")
