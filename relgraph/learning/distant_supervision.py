"""Distant supervision: what seeds say of a rule, given that they list only some true facts."""

from collections.abc import Sequence

import numpy as np

from relgraph.learning.cases import Case

_USUAL_COVERAGE = 0.3
_DOUBT, _DOUBT_WEIGHT = 0.05, 1.5  # a pattern starts as if it had been wrong a time or two
_MOST_TRUST = 20.0  # in all the cases of one pattern
_SEED_LOG_ODDS = 2.0  # a couple is also said to meet, so a seed is far from proof


class SeedEvidence:
    def __init__(self, cases: Sequence[Case], shares: np.ndarray) -> None:
        self.has_seed = np.array([case.seed is not None for case in cases], bool)
        self._named = np.array([all(c.names) and c.asserted for c in cases], bool) * shares
        groups: dict[object, int] = {}
        self._group = np.array([groups.setdefault(c.patterns[0], len(groups)) for c in cases], int)

    def coverage(self, is_believed: np.ndarray) -> float:
        """The share of true statements whose arguments are a seed."""
        if not self.has_seed.any():
            return 0.0
        believed = self._named * is_believed
        share = (believed @ self.has_seed + 3 * _USUAL_COVERAGE) / (believed.sum() + 3)
        return float(np.clip(share, 0.02, 0.9))

    def shifts(self, coverage: float) -> np.ndarray:
        """Log-odds to add to other evidence: a missing seed says more, the fuller the list."""
        return np.where(self.has_seed, _SEED_LOG_ODDS, np.log1p(-coverage / 2) * (self._named > 0))

    def estimates(self, coverage: float, fewest: int) -> tuple[np.ndarray, np.ndarray]:
        """Each case's pattern's precision, by the seeds it finds and should find; and the trust.

        A pattern that should find under `fewest` seeds is not judged.
        """
        found = np.bincount(self._group, self._named * self.has_seed)
        matches = np.bincount(self._group, self._named)
        expected = np.maximum(matches * coverage, found)
        precision = (found + _DOUBT * _DOUBT_WEIGHT) / (expected + _DOUBT_WEIGHT)
        trust = np.minimum(expected, _MOST_TRUST) / np.maximum(matches, 1) * (expected >= fewest)
        return precision[self._group], trust[self._group] * self._named
