"""Precision, recall and F1."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Counts:
    right: int = 0  # true positives
    wrong: int = 0  # false positives
    missed: int = 0  # false negatives

    def __add__(self, other: Counts) -> Counts:
        return Counts(
            self.right + other.right, self.wrong + other.wrong, self.missed + other.missed
        )

    def __sub__(self, other: Counts) -> Counts:
        return Counts(
            self.right - other.right, self.wrong - other.wrong, self.missed - other.missed
        )

    @property
    def precision(self) -> float:
        return self.right / max(1, self.right + self.wrong)

    @property
    def recall(self) -> float:
        return self.right / max(1, self.right + self.missed)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(1, 2 * self.right + self.wrong + self.missed)


def total(counts: Iterable[Counts]) -> Counts:
    """Return the sum, whose rates are the micro-averages."""
    return sum(counts, Counts())
