"""Fit teaching's constants so that students, taught with them, predict what the gold says.

A student's weights minimise its own loss, so their derivative by each constant follows from that
optimum (the implicit function theorem). The questions and the answers stay as they were.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import linalg, optimize, sparse
from scipy.special import expit

from relgraph.learning.constants import Constants, Traits

# How far a constant is expected to move from where it starts. A scale moves in its logarithm.
LEEWAY = {"prior": 0.1, "oversight": 0.1, "answer": 0.02, "spread": 0.1, "trust": 0.1, "rule": 0.5}
SCALES = ("spread", "trust")
FALSE_IN_GOLD, TRUE_IN_GOLD = 0.002, 0.93  # how often the gold lists a false and a true case
ITERATIONS = 15

type Parts = dict[str, np.ndarray]


def trait_matrix(rows: Sequence[Traits], names: Sequence[str]) -> sparse.csr_array:
    columns = {name: column for column, name in enumerate(names)}
    cells = [
        (row, columns[name], float(value))
        for row, traits in enumerate(rows)
        for name, value in traits.items()
        if value and name in columns
    ]
    places_and_values = np.array(cells).reshape(-1, 3).T
    places = tuple(places_and_values[:2].astype(int))
    return sparse.csr_array((places_and_values[2], places), shape=(len(rows), len(names)))


@dataclass
class Task:
    """One relation: what its teacher was asked, and cases whose truth the gold gives."""

    traits: dict[str, sparse.csr_array]  # of each feature, or for "answer" of each asked case
    directions: np.ndarray  # of each feature
    asked: sparse.csr_array  # the features of the cases
    judged: sparse.csr_array
    truth: np.ndarray
    shares: np.ndarray  # what each judged case keeps of its confidence, by its fillers' kinds
    counts: np.ndarray  # how many cases each stands for
    importance: float = 1.0

    def __post_init__(self) -> None:
        meanings = self.asked @ self.directions
        self._likeness = meanings @ meanings.T
        self._dual = np.zeros(self.asked.shape[0])  # kept, since the next fit starts well from it

    def confidences(self, parts: Parts) -> np.ndarray:
        return expit(self.judged @ self._taught(parts)[0]) * self.shares

    def loss(self, parts: Parts) -> tuple[float, Parts]:
        """Return the log loss on the gold, and its gradient."""
        weights, backwards = self._taught(parts)
        believed = expit(self.judged @ weights)
        listed = FALSE_IN_GOLD + TRUE_IN_GOLD * self.shares * believed
        counts = self.counts * self.importance
        loss = -counts @ np.log(np.where(self.truth, listed, 1 - listed))
        slopes = counts * (listed - self.truth) / (listed * (1 - listed))
        slopes *= TRUE_IN_GOLD * self.shares * believed * (1 - believed)
        return loss, backwards(self.judged.T @ slopes)

    def _taught(self, parts: Parts) -> tuple[np.ndarray, Callable[[np.ndarray], Parts]]:
        """Return the student's weights, and what turns a gradient by them into the constants'."""
        asked, traits = self.asked, self.traits
        means = traits["prior"] @ parts["prior"]
        variances = np.exp(2 * (traits["spread"] @ parts["spread"]))
        is_sharing = np.asarray(traits["sharing"].todense()).ravel()
        sharing, trust = np.exp(2 * is_sharing @ parts["spread"]), np.exp(parts["trust"][0])
        oversights = asked @ (traits["oversight"] @ parts["oversight"])
        targets = expit(traits["answer"] @ parts["answer"] + oversights)
        kernel = ((asked * variances).tocsr() @ asked.T).toarray() + sharing * self._likeness
        curvature, solve = self._solve(asked @ means, kernel, targets, trust)
        pulls = asked.T @ self._dual

        def shared(values: np.ndarray) -> np.ndarray:
            return sharing * (self.directions @ (values.astype(np.float32) @ self.directions))

        def backwards(slopes: np.ndarray) -> Parts:
            by_dual = asked @ (variances * slopes + shared(slopes))
            by_dual -= kernel @ solve(by_dual)
            by_means = slopes - asked.T @ (curvature * by_dual)
            by_odds = trust * by_dual * targets * (1 - targets)
            by_spread = traits["spread"].T @ (2 * variances * by_means * pulls)
            return {
                "prior": traits["prior"].T @ by_means,
                "oversight": traits["oversight"].T @ (asked.T @ by_odds),
                "answer": traits["answer"].T @ by_odds,
                "spread": by_spread + is_sharing * 2 * (by_means @ shared(pulls)),
                "rule": traits["rule"].T @ slopes,
                "trust": np.array([by_dual @ self._dual]),
            }

        evidence = traits["rule"] @ parts["rule"]
        return means + variances * pulls + shared(pulls) + evidence, backwards

    def _solve(
        self, offsets: np.ndarray, kernel: np.ndarray, targets: np.ndarray, trust: float
    ) -> tuple[np.ndarray, Callable[[np.ndarray], np.ndarray]]:
        """Fit the student by Newton's method in the dual, which has one number an answer."""

        def objective(dual: np.ndarray) -> float:
            odds = offsets + kernel @ dual
            return trust * (np.logaddexp(0, odds) - targets * odds).sum() + dual @ kernel @ dual / 2

        for _ in range(50):
            believed = expit(offsets + kernel @ self._dual)
            root = np.sqrt(trust * believed * (1 - believed))
            factor = linalg.cho_factor(np.eye(len(root)) + root[:, None] * kernel * root)

            def solve(values: np.ndarray, root=root, factor=factor) -> np.ndarray:
                return root * linalg.cho_solve(factor, root * values)

            residual = trust * (targets - believed) - self._dual
            step = residual - solve(kernel @ residual)
            is_done, before = abs(kernel @ step).max() < 0.01, objective(self._dual)
            while not is_done and objective(self._dual + step) > before:
                step /= 2
            self._dual += step
            if is_done:
                break
        return root**2, solve


def as_parts(constants: Constants) -> Parts:
    parts = {part: np.array([*values.values()]) for part, values in constants._asdict().items()}
    return parts | {part: np.log(parts[part]) for part in SCALES}


def as_constants(parts: Parts, like: Constants) -> Constants:
    parts = parts | {part: np.exp(parts[part]) for part in SCALES}
    return Constants(
        **{
            part: dict(zip(names, parts[part].round(3).tolist(), strict=True))
            for part, names in like._asdict().items()
        }
    )


def fit(tasks: Sequence[Task], start: Constants) -> Parts:
    origin = as_parts(start)
    ends = np.cumsum([len(values) for values in origin.values()])

    def moved(moves: np.ndarray) -> Parts:
        pieces = zip(origin, np.split(moves, ends[:-1]), strict=True)
        return {part: origin[part] + LEEWAY[part] * piece for part, piece in pieces}

    def objective(moves: np.ndarray) -> tuple[float, np.ndarray]:
        total, gradient, parts = moves @ moves / 2, moves.copy(), moved(moves)
        for task in tasks:
            loss, slopes = task.loss(parts)
            total += loss
            gradient += np.concatenate([LEEWAY[part] * slopes[part] for part in origin])
        return total, gradient

    options = {"maxiter": ITERATIONS}
    found = optimize.minimize(
        objective, np.zeros(ends[-1]), jac=True, method="L-BFGS-B", options=options
    )
    return moved(found.x)
