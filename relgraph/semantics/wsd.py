"""Word sense disambiguation on the knowledge base.

A sense scores for its frequency, for its closeness in the graph to the words around it, and
for being used as in its examples. docs/subgraphs.md says how the weights were chosen.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from relgraph.progress import SILENT, Progress
from relgraph.records import Word
from relgraph.semantics.knowledge import KnowledgeBase
from relgraph.semantics.stop_words import STOP_WORDS
from relgraph.semantics.walks import Walks

CLOSENESS_WEIGHT = 9.0
USAGE_WEIGHT = 0.75
FADING = 0.75  # a word at distance d counts 1 / (d + 1) ** FADING
DOUBT = 5.0  # as if this much unrelated context stood by: one word alone should not decide

# These bound the memory, and keep the time in proportion to the text.
_PIECE_TOKENS = 2_500
_BATCH_TOKENS = 400_000


class Token(NamedTuple):
    word: Word
    position: int
    wanted: bool = False  # the others are only context
    cues: tuple[int, ...] = ()  # from `usage.cues_of`


class _Piece(NamedTuple):
    """A stretch of text as numbers."""

    targets: list[tuple[int, Token, range]]  # the place in the result, the token, its senses
    words: np.ndarray  # of the context
    positions: np.ndarray


def disambiguate(
    base: KnowledgeBase, texts: Sequence[Sequence[Token]], progress: Progress = SILENT
) -> list[int | None]:
    """Return the number of a sense for each wanted token in turn; None for an unknown word."""
    wanted = (token for text in texts for token in text if token.wanted)
    senses = [next(iter(base.senses_of(base.find(token.word))), None) for token in wanted]
    pieces = [piece for piece in _pieces(base, texts) if piece.targets and len(piece.words)]
    with progress.task("Disambiguating", sum(len(piece.targets) for piece in pieces)) as advance:
        for batch in _batches(pieces):
            options = [sense for piece in batch for _, _, each in piece.targets for sense in each]
            context = np.concatenate([piece.words for piece in batch])
            walks = Walks(base, base.sense_synsets[options], context)
            for piece in batch:
                for place, sense in _choose(base, walks, piece):
                    senses[place] = sense
                advance(len(piece.targets))
    return senses


def _pieces(base: KnowledgeBase, texts: Sequence[Sequence[Token]]) -> Iterator[_Piece]:
    place = 0
    for text in texts:
        for start in range(0, len(text), _PIECE_TOKENS):
            targets, context = [], []
            for token in text[start : start + _PIECE_TOKENS]:
                word = base.find(token.word)
                if token.wanted and len(senses := base.senses_of(word)) > 1:
                    targets.append((place, token, senses))
                if word is not None and token.word[0] not in STOP_WORDS:
                    context.append((word, token.position))
                place += token.wanted
            yield _Piece(targets, *np.array(context, np.int64).reshape(-1, 2).T)


def _batches(pieces: list[_Piece]) -> Iterator[list[_Piece]]:
    batch, tokens = [], 0
    for piece in pieces:
        batch.append(piece)
        tokens += len(piece.words)
        if tokens >= _BATCH_TOKENS:
            yield batch
            batch, tokens = [], 0
    if batch:
        yield batch


def _choose(base: KnowledgeBase, walks: Walks, piece: _Piece) -> Iterator[tuple[int, int]]:
    options = np.unique([sense for _, _, senses in piece.targets for sense in senses])
    synsets = base.sense_synsets[options]
    words, columns = np.unique(piece.words, return_inverse=True)
    closeness, usage = walks.closeness(synsets, words), base.usage[synsets].toarray()
    frequency = np.log(base.frequencies[options])
    for place, token, senses in piece.targets:
        first = np.searchsorted(options, senses.start)
        rows = slice(first, first + len(senses))
        weights = (np.abs(piece.positions - token.position) + 1.0) ** -FADING
        weights[piece.words == base.find(token.word)] = 0  # a word is close to all its own senses
        context = np.bincount(columns, weights) / (weights.sum() + DOUBT)
        scores = (
            frequency[rows]
            + CLOSENESS_WEIGHT * closeness[rows] @ context
            + USAGE_WEIGHT * usage[rows, list(token.cues)].sum(axis=1)
        )
        yield place, senses[scores.argmax()]
