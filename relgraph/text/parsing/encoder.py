"""The accurate parser's encoder: a vector for each token, from RoBERTa on CTranslate2."""

import os
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, batched, chain, groupby
from pathlib import Path

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from relgraph.resources.devices import load_cublas, on_best_device

_START, _PADDING, _END, _UNKNOWN = 0, 1, 2, 3  # pieces
_WINDOW, _STRIDE = 144, 104  # pieces, as in the model's training
_BATCH_PIECES = {"cpu": 400, "cuda": 8192}
_WIDTH = 768
_PADDED_TO = 8  # pieces

type Window = tuple[int, int, int]  # its length, its row, and where it starts


class Encoder:
    def __init__(self, model: Path, pieces: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(pieces))
        gpus = ["cuda"] if ctranslate2.get_cuda_device_count() else []
        self._network = on_best_device("the parser", partial(_network, model), gpus)

    def vectors(self, sentences: Sequence[Sequence[str]]) -> list[np.ndarray]:
        """Return a row for each word of each sentence. A word starts with its space, if any."""
        pieces = [[self._pieces(word) for word in words] for words in sentences]
        rows = [[_START, *chain(*words), _END] for words in pieces]
        vectors = []
        for words, states in zip(pieces, self._states(rows), strict=True):
            lengths = list(map(len, words))
            sums = np.add.reduceat(states[1:-1], [0, *accumulate(lengths[:-1])])
            vectors.append(sums / np.array(lengths, np.float32)[:, None])
        return vectors

    def _pieces(self, word: str) -> list[int]:
        return self._tokenizer.encode(word).ids or [_UNKNOWN]

    def _states(self, rows: list[list[int]]) -> list[np.ndarray]:
        """A long row is read in windows, which are averaged where they overlap."""
        windows = [
            (min(_WINDOW, len(row) - start), number, start)
            for number, row in enumerate(rows)
            for start in range(0, max(len(row) - _WINDOW + _STRIDE, 1), _STRIDE)
        ]
        states = [np.zeros((len(row), _WIDTH), np.float32) for row in rows]
        counts = [np.zeros((len(row), 1), np.float32) for row in rows]
        for batch in _of_like_length(windows, _BATCH_PIECES[self._network.device]):
            hidden = _forward(self._network, [rows[n][at : at + size] for size, n, at in batch])
            for (size, number, start), window in zip(batch, hidden, strict=True):
                states[number][start : start + size] += window[:size]
                counts[number][start : start + size] += 1
        return [state / count for state, count in zip(states, counts, strict=True)]


def _of_like_length(windows: list[Window], limit: int) -> Iterator[tuple[Window, ...]]:
    for size, alike in groupby(sorted(windows), key=lambda window: _padded(window[0])):
        yield from batched(alike, max(limit // size, 1), strict=False)


def _padded(length: int) -> int:
    """Padding changes the rounding, so a row's must not depend on the other sentences."""
    return length + -length % _PADDED_TO


def _forward(network: ctranslate2.Encoder, rows: list[list[int]]) -> np.ndarray:
    width = _padded(len(rows[0]))
    pieces = np.array([row + [_PADDING] * (width - len(row)) for row in rows], np.int32)
    lengths = np.array(list(map(len, rows)), np.int32)
    hidden = network.forward_batch(
        *map(ctranslate2.StorageView.from_array, (pieces, lengths))
    ).last_hidden_state
    return np.array(hidden.to_device(ctranslate2.Device.cpu) if hidden.device != "cpu" else hidden)


def _network(model: Path, device: str) -> ctranslate2.Encoder:
    kind, _, index = device.partition(":")
    if kind in ("cpu", "mps"):  # CTranslate2 has no code for Apple's GPU
        threads = int(os.environ.get("OMP_NUM_THREADS") or 0)  # 0 leaves it to CTranslate2
        return ctranslate2.Encoder(str(model), compute_type="int8", intra_threads=threads)
    load_cublas()
    network = ctranslate2.Encoder(
        str(model), kind, device_index=int(index or 0), compute_type="int8_float32"
    )
    _forward(network, [[_START, _END]])
    return network
