"""The neural models that teach, and the store of their answers. PyTorch loads on the first miss."""

import json
import re
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from relgraph.errors import RelgraphError
from relgraph.progress import SILENT, Progress
from relgraph.records import digest
from relgraph.resources.devices import (
    DEVICE_VARIABLE,
    best_precision,
    on_best_device,
    summary,
    torch_gpus,
)
from relgraph.resources.models import answers_key, loading, locate, model_version, pinned_folder

Pair = tuple[str, str]
Answer = tuple[int, int, float]  # start and end in the passage, and probability

MAX_TOKENS = 256
BATCH_TOKENS = 1024
LONGEST_ANSWER = 14  # tokens
HEX_BYTES = re.compile("(?:[0-9a-f]{2})+")


class Answers:
    """What models have said, so that no question is asked twice. In memory without a path."""

    def __init__(self, path: Path | None = None) -> None:
        self._database = sqlite3.connect(path or ":memory:", timeout=60)
        self._database.execute("PRAGMA secure_delete = ON")
        # Only digests of the questions are kept, so this file holds none of the user's text.
        self._database.execute(
            "CREATE TABLE IF NOT EXISTS answers (question TEXT PRIMARY KEY, answer TEXT)"
        )

    def get(self, model: str, pair: Pair) -> Any:
        """Return the answer, or None if the question is new or its answer is damaged."""
        query = "SELECT CAST(answer AS BLOB) FROM answers WHERE question = ?"
        row = self._database.execute(query, (digest(model, *pair),)).fetchone()
        try:
            return row and json.loads(row[0])
        except ValueError, TypeError:
            return None

    def put(self, model: str, answers: Iterable[tuple[Pair, Any]]) -> None:
        rows = [(digest(model, *pair), json.dumps(answer)) for pair, answer in answers]
        with self._database:
            self._database.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?)", rows)

    def close(self) -> None:
        self._database.close()


class _Model(ABC):
    architecture: str
    outputs = 1  # how many of the network's outputs are read

    def __init__(self, name: str, answers: Answers | None = None) -> None:
        self.name = name
        self.answers = answers or Answers()

    @abstractmethod
    def _is_answer(self, stored: Any) -> bool:
        """Tell whether something from the store has the form of this model's answers."""

    @cached_property
    def _key(self) -> str:
        return answers_key(self.name)

    @cached_property
    def _parts(self) -> tuple[Any, Any]:
        """The tokenizer and the network."""
        return _load(self.name, self.architecture)

    def _ask(
        self, pairs: Sequence[Pair], read: Callable[[Any, Any], list[Any]], progress: Progress
    ) -> list[Any]:
        """Answer each pair from the store, or else by `read(encoded batch, model outputs)`."""
        known = {pair: self.answers.get(self._key, pair) for pair in pairs}
        if new := [pair for pair, answer in known.items() if not self._is_answer(answer)]:
            with progress.task(f"Asking {self.name.rpartition('/')[2]}", len(new)) as advance:
                for batch in self._batches(new):
                    answered = list(zip(batch, read(*self._run(batch)), strict=True))
                    self.answers.put(self._key, answered)
                    known.update(answered)
                    advance(len(batch))
        return [known[pair] for pair in pairs]

    def _encode(self, pairs: Sequence[Pair], **options: Any) -> Any:
        firsts, seconds = map(list, zip(*pairs, strict=True))
        tokenizer, _ = self._parts
        return tokenizer(firsts, seconds, truncation=True, max_length=MAX_TOKENS, **options)

    def _batches(self, pairs: list[Pair]) -> Iterator[list[Pair]]:
        """Group pairs of like length, so that little time goes to padding."""
        lengths = map(len, self._encode(pairs)["input_ids"])
        batch: list[Pair] = []
        for length, pair in sorted(zip(lengths, pairs, strict=True)):
            if batch and length * (len(batch) + 1) > BATCH_TOKENS:
                yield batch
                batch = []
            batch.append(pair)
        yield batch

    def _run(self, batch: list[Pair]) -> tuple[Any, Any]:
        import torch

        _, model = self._parts
        encoded = self._encode(batch, padding=True, return_tensors="pt")
        if model.config.model_type == "deberta-v2" and model.config.relative_attention:
            _narrow_positions(model.base_model.encoder, encoded["input_ids"].shape[1])
        try:
            with torch.inference_mode():
                output = model(**{name: each.to(model.device) for name, each in encoded.items()})
                return encoded, [each.float().cpu() for each in output[: self.outputs]]
        except RuntimeError as error:
            if model.device.type == "cpu":
                raise
            raise RelgraphError(
                f"The GPU failed ({summary(error)}). Run the command again with "
                f"{DEVICE_VARIABLE}=cpu; the answers so far are kept."
            ) from error


class EntailmentModel(_Model):
    """A natural language inference model, by hub name or folder."""

    architecture = "AutoModelForSequenceClassification"

    def probabilities(self, pairs: Sequence[Pair], progress: Progress = SILENT) -> list[float]:
        """Return how likely each premise is to entail its hypothesis."""
        return self._ask(pairs, self._read, progress)

    def _is_answer(self, stored: Any) -> bool:
        return isinstance(stored, float) and 0 <= stored <= 1

    def _read(self, encoded: Any, output: Any) -> list[float]:
        return output[0].softmax(-1)[:, self._entailment_label].tolist()

    @cached_property
    def _entailment_label(self) -> int:
        labels = self._parts[1].config.id2label
        for index, label in labels.items():
            if label.lower().startswith("entail"):
                return int(index)
        raise RelgraphError(
            f"{self.name} has no entailment label, only {', '.join(labels.values())}. "
            "Name a natural language inference model."
        )


class QuestionModel(_Model):
    """An extractive question-answering model that may find no answer."""

    architecture = "AutoModelForQuestionAnswering"
    outputs = 2  # the logits of an answer's start, and of its end

    def answer(self, pairs: Sequence[Pair], progress: Progress = SILENT) -> list[list[Answer]]:
        """Return the likely answers to each (question, passage); the rest is "no answer"."""
        return self._ask(pairs, self._read, progress)

    def _is_answer(self, stored: Any) -> bool:
        return isinstance(stored, list) and all(
            isinstance(span, list) and list(map(type, span)) == [int, int, float] for span in stored
        )

    def _read(self, encoded: Any, output: Any) -> list[list[Answer]]:
        answers = []
        for row in range(len(output[0])):
            passage = [i for i, part in enumerate(encoded.sequence_ids(row)) if part == 1]
            starts, ends = (logits[row][[0, *passage]].softmax(0)[1:] for logits in output)
            spans = starts.outer(ends).triu().tril(LONGEST_ANSWER)
            offsets = [encoded.token_to_chars(row, i) for i in passage]
            answers.append(
                [
                    (offsets[first].start, offsets[last].end, round(float(spans[first, last]), 4))
                    for first, last in (spans > 0.002).nonzero().tolist()
                ]
            )
        return answers


class WordModel(_Model):
    """A sentence-embedding model, used to tell which words are near in meaning."""

    architecture = "AutoModel"

    def vectors(self, phrases: Sequence[str], progress: Progress = SILENT) -> list[bytes]:
        """Return each phrase's direction, as signed bytes."""
        answers = self._ask([(phrase, "") for phrase in phrases], self._read, progress)
        return [bytes.fromhex(answer) for answer in answers]

    def directions(self, phrases: Iterable[str]) -> dict[str, Any]:
        """Return a unit vector for each phrase: near ones have a large dot product."""
        import numpy as np

        unique = sorted(set(phrases))
        vectors = [np.frombuffer(one, np.int8).astype(float) for one in self.vectors(unique)]
        return {text: v / np.linalg.norm(v) for text, v in zip(unique, vectors, strict=True)}

    def _encode(self, pairs: Sequence[Pair], **options: Any) -> Any:
        tokenizer, _ = self._parts
        return tokenizer([phrase for phrase, _ in pairs], truncation=True, **options)

    def _is_answer(self, stored: Any) -> bool:
        return isinstance(stored, str) and bool(HEX_BYTES.fullmatch(stored))

    def _read(self, encoded: Any, output: Any) -> list[str]:
        sums = (output[0] * encoded["attention_mask"][..., None]).sum(1)
        scaled = (sums / sums.abs().amax(1, keepdim=True) * 127).round().char().numpy()
        return [row.tobytes().hex() for row in scaled]


_loaded: dict[tuple[str, str], tuple[Any, Any]] = {}


def _load(name: str, architecture: str) -> tuple[Any, Any]:
    key = (model_version(name), architecture)
    if key not in _loaded:
        import torch
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        source, commit = locate(name)
        with loading(name):
            files = pinned_folder(source, commit) or source
            tokenizer = transformers.AutoTokenizer.from_pretrained(files, revision=commit)

        def network(device: str) -> Any:
            with loading(name):
                model = getattr(transformers, architecture).from_pretrained(
                    files, revision=commit, dtype=best_precision(device)
                )
            model.to(device).eval()
            if device != "cpu":
                with torch.inference_mode():
                    model(**tokenizer("A trial.", return_tensors="pt").to(device))[0].cpu()
            return model

        _loaded[key] = tokenizer, on_best_device("the models", network, torch_gpus())
    return _loaded[key]


def _narrow_positions(encoder: Any, length: int) -> None:
    """Have DeBERTa attend over only the relative positions that `length` tokens can have.

    It projects all 512 in every layer, which on short inputs is a third of its work. The
    output is the same: a distance's bucket is never further out than the distance itself.
    """
    table = type(encoder).get_rel_embedding(encoder).detach()
    middle = len(table) // 2
    reach = min(length, middle)
    encoder.get_rel_embedding = lambda: table[middle - reach : middle + reach]
    for layer in encoder.layer:
        layer.attention.self.pos_ebd_size = reach
