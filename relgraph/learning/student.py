"""Fit the weights that turn a match's patterns and cues into a confidence."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence

import numpy as np
from scipy import optimize, sparse, special

_LEAST_CURVATURE = 0.01


class Student[F: Hashable]:
    """Logistic regression on soft targets, drawn towards prior weights.

    Features with a direction in meaning also move together, so that what is learned of "graduate"
    carries over to "alumnus". The result is still one plain weight a feature.
    """

    def __init__(
        self,
        rows: Sequence[Sequence[F]],
        prior: Callable[[F], tuple[float, float]],
        directions: Mapping[F, np.ndarray],
    ) -> None:
        """`prior` gives a feature's expected weight and the standard deviation around it."""
        columns: dict[F, int] = {}
        indices = [columns.setdefault(feature, len(columns)) for row in rows for feature in row]
        ends = np.cumsum([0, *map(len, rows)])
        self.features = list(columns)
        self.matrix = sparse.csr_array(
            (np.ones(len(indices)), indices, ends), shape=(len(rows), len(columns))
        )
        self._means, self._spreads = np.array([*map(prior, columns)], float).reshape(-1, 2).T
        directed = [feature for feature in columns if feature in directions]
        self._directed = np.array([columns[feature] for feature in directed], int)
        self._directions = np.array([directions[f] for f in directed] or np.zeros((0, 0)))
        self.weights = self._means.copy()

    def fit(self, targets: np.ndarray, trust: np.ndarray) -> None:
        """Learn from the rows whose `trust`, their weight in the loss, is above zero.

        A target that is NaN is a question that got no answer, and teaches nothing.
        """
        self.weights = self._means.copy()
        self.refine(targets, trust)

    def refine(self, targets: np.ndarray, trust: np.ndarray) -> None:
        """As `fit`, but drawn towards the weights as they now are."""
        known = np.flatnonzero(trust * ~np.isnan(targets))
        if not len(known):
            return
        matrix, targets, trust = self.matrix[known], targets[known], trust[known]
        offsets = matrix @ self.weights
        used = np.unique(matrix.indices)
        own = (matrix[:, used] * self._spreads[used]).tocsr()
        shared = matrix[:, self._directed] @ self._directions

        def loss(shifts: np.ndarray) -> tuple[float, np.ndarray]:
            logits = offsets + own @ shifts[: len(used)] + shared @ shifts[len(used) :]
            value = trust @ (np.logaddexp(0, logits) - targets * logits) + shifts @ shifts / 2
            errors = trust * (special.expit(logits) - targets)
            return value, np.concatenate([own.T @ errors, errors @ shared]) + shifts

        start = np.zeros(len(used) + shared.shape[1])
        shifts = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", tol=1e-5).x
        self.weights[used] += shifts[: len(used)] * self._spreads[used]
        self.weights[self._directed] += self._directions @ shifts[len(used) :]

    def predict(self) -> np.ndarray:
        return special.expit(self.matrix @ self.weights)

    def most_informative(
        self, rows: np.ndarray, stakes: np.ndarray, answered: np.ndarray, trust: float, count: int
    ) -> list[int]:
        """Choose the rows whose answers would most reduce the uncertainty about all of `rows`.

        It is a greedy A-optimal design on the Laplace approximation. `stakes` says how much each
        of those rows matters, and `answered` are the rows that have been learned from.
        """
        both = np.concatenate([answered, rows])
        own = (self.matrix[both] * self._spreads).tocsr()
        shared = self.matrix[both][:, self._directed] @ self._directions
        prior = (own @ own.T).toarray() + shared @ shared.T
        believed = self.predict()[both]
        noise = 1 / (trust * np.maximum(believed * (1 - believed), _LEAST_CURVATURE))
        old, new = slice(len(answered)), slice(len(answered), None)
        explained = np.linalg.solve(prior[old, old] + np.diag(noise[old]), prior[old, new])
        covariance = prior[new, new] - prior[new, old] @ explained
        chosen: list[int] = []
        for _ in range(min(count, len(rows))):
            variances = covariance.diagonal() + noise[new]
            gains = (covariance**2 @ stakes / variances).round(9)  # so that ties stay ties
            gains[chosen] = -1
            chosen.append(best := int(gains.argmax()))
            covariance -= np.outer(covariance[best], covariance[best] / variances[best])
        return rows[chosen].tolist()


def varied(rows: Mapping[int, Sequence[Hashable]], count: int) -> list[int]:
    """Choose rows to ask about: first those with a feature that few before them have."""
    seen: Counter[Hashable] = Counter()
    novelty = {}
    for row, features in rows.items():
        seen.update(features)
        novelty[row] = sum(1 / seen[feature] for feature in features) / len(features)
    return sorted(novelty, key=novelty.__getitem__, reverse=True)[:count]
