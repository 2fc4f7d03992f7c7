"""The neural models that teach, and the store of their answers. PyTorch loads on the first miss."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from relgraph.errors import RelgraphError
from relgraph.progress import SILENT, Progress
from relgraph.records import digest

Pair = tuple[str, str]
Answer = tuple[int, int, float]  # start and end in the passage, and probability

MAX_TOKENS = 256
BATCH_TOKENS = 1024
LONGEST_ANSWER = 14  # tokens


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
        query = "SELECT answer FROM answers WHERE question = ?"
        row = self._database.execute(query, (digest(model, *pair),)).fetchone()
        return row and json.loads(row[0])

    def put(self, model: str, answers: Iterable[tuple[Pair, Any]]) -> None:
        rows = [(digest(model, *pair), json.dumps(answer)) for pair, answer in answers]
        with self._database:
            self._database.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?)", rows)

    def close(self) -> None:
        self._database.close()


class _Model:
    architecture: str

    def __init__(self, name: str, answers: Answers | None = None) -> None:
        self.name = name
        self.answers = answers or Answers()

    def _ask(
        self, pairs: Sequence[Pair], read: Callable[[Any, Any], list[Any]], progress: Progress
    ) -> list[Any]:
        """Answer each pair from the store, or else by `read(encoded batch, model output)`."""
        known = {pair: self.answers.get(self.name, pair) for pair in pairs}
        if new := [pair for pair, answer in known.items() if answer is None]:
            with progress.task(f"Asking {self.name.rpartition('/')[2]}", len(new)) as advance:
                for batch in self._batches(new):
                    answered = list(zip(batch, read(*self._run(batch)), strict=True))
                    self.answers.put(self.name, answered)
                    known.update(answered)
                    advance(len(batch))
        return [known[pair] for pair in pairs]

    def _encode(self, pairs: Sequence[Pair], **options: Any) -> Any:
        firsts, seconds = map(list, zip(*pairs, strict=True))
        tokenizer, _ = _load(self.name, self.architecture)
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

        _, model = _load(self.name, self.architecture)
        encoded = self._encode(batch, padding=True, return_tensors="pt")
        if model.config.model_type == "deberta-v2" and model.config.relative_attention:
            _narrow_positions(model.base_model.encoder, encoded["input_ids"].shape[1])
        with torch.inference_mode():
            return encoded, model(**encoded.to(model.device))


class EntailmentModel(_Model):
    """A natural language inference model, by hub name or folder."""

    architecture = "AutoModelForSequenceClassification"

    def probabilities(self, pairs: Sequence[Pair], progress: Progress = SILENT) -> list[float]:
        """Return how likely each premise is to entail its hypothesis."""
        return self._ask(pairs, self._read, progress)

    def _read(self, encoded: Any, output: Any) -> list[float]:
        return output.logits.float().softmax(-1)[:, self._entailment_label].tolist()

    @cached_property
    def _entailment_label(self) -> int:
        labels = _load(self.name, self.architecture)[1].config.id2label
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

    def answer(self, pairs: Sequence[Pair], progress: Progress = SILENT) -> list[list[Answer]]:
        """Return the likely answers to each (question, passage); the rest is "no answer"."""
        return self._ask(pairs, self._read, progress)

    def _read(self, encoded: Any, output: Any) -> list[list[Answer]]:
        answers = []
        for row in range(len(output.start_logits)):
            passage = [i for i, part in enumerate(encoded.sequence_ids(row)) if part == 1]
            starts, ends = (
                logits[row].float()[[0, *passage]].softmax(0)[1:] for logits in output[:2]
            )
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

    def _encode(self, pairs: Sequence[Pair], **options: Any) -> Any:
        tokenizer, _ = _load(self.name, self.architecture)
        return tokenizer([phrase for phrase, _ in pairs], truncation=True, **options)

    def _read(self, encoded: Any, output: Any) -> list[str]:
        sums = (output.last_hidden_state.float() * encoded["attention_mask"][..., None]).sum(1)
        scaled = (sums / sums.abs().amax(1, keepdim=True) * 127).round().char().cpu().numpy()
        return [row.tobytes().hex() for row in scaled]


_loaded: dict[tuple[str, str], tuple[Any, Any]] = {}


def _load(name: str, architecture: str) -> tuple[Any, Any]:
    if (name, architecture) not in _loaded:
        import torch
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        # bfloat16 is several times faster where the processor has it, and far slower elsewhere.
        native = torch.cpu._is_avx512_bf16_supported() and not torch.cuda.is_available()
        try:
            tokenizer = transformers.AutoTokenizer.from_pretrained(name)
            model = getattr(transformers, architecture).from_pretrained(
                name, dtype=torch.bfloat16 if native else torch.float32
            )
        except (OSError, ValueError) as error:
            raise RelgraphError(
                f"Cannot load the model {name}: {str(error).splitlines()[0]} "
                "Check the name and the connection to huggingface.co, or give a folder."
            ) from error
        device = "cuda" if torch.cuda.is_available() else "cpu"
        _loaded[name, architecture] = tokenizer, model.to(device).eval()
    return _loaded[name, architecture]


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
