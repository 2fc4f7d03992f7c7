"""How close a synset is to a word: the chance that random walks from the two meet."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy import sparse

from relgraph.semantics.knowledge import KnowledgeBase, Matrix, at_least, shares

RESTING = 0.25  # the chance of staying put at a step, so that shorter paths count too
NEGLIGIBLE = 2e-5  # times the root of a synset's degree: a smaller chance is dropped
_WALKS_AT_ONCE = 400
_THREADS = 4


class Walks:
    """Two-step walks from some synsets and some words.

    Joined end to end they make a four-step personalised PageRank, as the graph is undirected.
    Each half stays sparse, where a whole walk would reach every synset.
    """

    def __init__(self, base: KnowledgeBase, synsets: np.ndarray, words: np.ndarray) -> None:
        self._synsets, self._words = np.unique(synsets), np.unique(words)
        degrees = np.maximum(base.adjacency.sum(axis=1), 1)
        staying = sparse.eye_array(len(degrees), dtype=np.float32, format="csr")
        self._step = (1 - RESTING) * shares(base.adjacency) + RESTING * staying
        self._floors = NEGLIGIBLE * np.sqrt(degrees)
        self._from_words = self._walk(base.priors[self._words])
        self._from_synsets = self._walk(staying[self._synsets])
        # Any two walks are likely to meet at a hub, so divide by the chance of being there anyway.
        self._from_synsets.data *= (degrees.sum() / degrees)[self._from_synsets.indices]

    def closeness(self, synsets: np.ndarray, words: np.ndarray) -> np.ndarray:
        """Return, synset by word, log(1 + how many times likelier than chance a meeting is)."""
        from_synsets = self._from_synsets[np.searchsorted(self._synsets, synsets)]
        from_words = self._from_words[np.searchsorted(self._words, words)]
        return np.log1p((from_words @ from_synsets.T).toarray().T)

    def _walk(self, starts: Matrix) -> Matrix:
        def walk_from(first: int) -> Matrix:
            return self._advance(self._advance(starts[first : first + _WALKS_AT_ONCE]))

        with ThreadPoolExecutor(_THREADS) as threads:  # SciPy multiplies without the GIL
            parts = list(threads.map(walk_from, range(0, starts.shape[0], _WALKS_AT_ONCE)))
        return sparse.vstack(parts, format="csr") if parts else starts

    def _advance(self, chances: Matrix) -> Matrix:
        chances = chances @ self._step
        return at_least(chances, self._floors[chances.indices]).copy()  # frees what was dropped
