"""The knowledge base as arrays: synsets, each word's senses, and links between synsets."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from scipy import sparse

from relgraph.records import Word

type Matrix = sparse.csr_array


@dataclass(frozen=True)
class KnowledgeBase:
    """Synsets, words and senses are numbered by their place in these lists."""

    synsets: list[str]
    offsets: np.ndarray  # of WordNet's synsets, in its data files
    words: list[str]  # "marry.v"
    # One row a sense: word, synset, times tagged. In order of word, then of rank.
    senses: np.ndarray
    sense_keys: list[str]
    links: dict[str, Matrix]  # synset by synset, for each kind of link
    usage: Matrix  # synset by cue: see usage.py

    @cached_property
    def synset_numbers(self) -> dict[str, int]:
        return {synset: number for number, synset in enumerate(self.synsets)}

    @cached_property
    def word_numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def first_senses(self) -> np.ndarray:
        """Where each word's senses start, and where the last word's end."""
        return np.searchsorted(self.senses[:, 0], np.arange(len(self.words) + 1))

    @cached_property
    def sense_synsets(self) -> np.ndarray:
        return self.senses[:, 1]

    @cached_property
    def frequencies(self) -> np.ndarray:
        """How often each sense was tagged. Its rank stands in where it never was."""
        words, _, tagged = self.senses.T
        ranks = np.arange(len(words)) - self.first_senses[words] + 1
        return (tagged + 1 / np.sqrt(ranks)).astype(np.float32)

    @cached_property
    def priors(self) -> Matrix:
        """Word by synset: the share of a word's uses that each sense has."""
        shape = (len(self.words), len(self.synsets))
        return shares(
            sparse.csr_array((self.frequencies, (self.senses[:, 0], self.sense_synsets)), shape)
        )

    def find(self, word: Word) -> int | None:
        return self.word_numbers.get(f"{word[0]}.{word[1]}")

    def senses_of(self, word: int | None) -> range:
        if word is None:
            return range(0)
        return range(self.first_senses[word], self.first_senses[word + 1])

    def synsets_of(self, word: Word) -> list[str]:
        """Return the word's synsets, the most frequent first."""
        return [self.synset_of(sense) for sense in self.senses_of(self.find(word))]

    def synset_of(self, sense: int) -> str:
        return self.synsets[self.sense_synsets[sense]]

    @cached_property
    def adjacency(self) -> Matrix:
        """All the links as one undirected graph."""
        return self._undirected(self.links.values())

    @cached_property
    def relatives(self) -> Matrix:
        """The links that a subgraph follows: words that only share an example are not related."""
        return self._undirected(links for name, links in self.links.items() if name != "examples")

    def _undirected(self, parts: Iterable[Matrix]) -> Matrix:
        joined = sum(parts, sparse.csr_array((len(self.synsets),) * 2, dtype=np.float32))
        return sparse.csr_array(joined + joined.T)

    def save(self, folder: Path) -> None:
        for name in ("synsets", "words", "sense_keys"):
            (folder / f"{name}.txt").write_text("\n".join(getattr(self, name)), "utf-8")
        np.save(folder / "offsets.npy", self.offsets)
        np.save(folder / "senses.npy", self.senses)
        sparse.save_npz(folder / "usage.npz", self.usage, compressed=False)
        for name, links in self.links.items():
            sparse.save_npz(folder / f"{name}.links.npz", links, compressed=False)

    @classmethod
    def load(cls, folder: Path) -> Self:
        def lines(name: str) -> list[str]:
            return (folder / f"{name}.txt").read_text("utf-8").split("\n")

        return cls(
            synsets=lines("synsets"),
            offsets=np.load(folder / "offsets.npy"),
            words=lines("words"),
            senses=np.load(folder / "senses.npy"),
            sense_keys=lines("sense_keys"),
            links={
                path.name.removesuffix(".links.npz"): sparse.load_npz(path)
                for path in sorted(folder.glob("*.links.npz"))
            },
            usage=sparse.load_npz(folder / "usage.npz"),
        )


def matrix_of(pairs: np.ndarray | list[tuple[int, int]], shape: tuple[int, int]) -> Matrix:
    """Return a matrix with a one at each (row, column), however often it is listed."""
    rows, columns = np.array(pairs, dtype=np.int32).reshape(-1, 2).T
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=shape).sign()


def shares(matrix: Matrix) -> Matrix:
    """Scale each row to a sum of one."""
    totals = matrix.sum(axis=1)
    return sparse.csr_array(sparse.diags_array(1 / np.where(totals > 0, totals, 1)) @ matrix)


def at_least(matrix: Matrix, floor: float | np.ndarray) -> Matrix:
    """Drop, in place, the stored values that are under a floor."""
    matrix.data[matrix.data < floor] = 0
    matrix.eliminate_zeros()
    return matrix
