"""The entailment engines: alignment, a neural model, and the two combined."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from relgraph.entailment.alignment import Aligner, Features, features
from relgraph.entailment.classifier import BIAS, Weights, log_odds
from relgraph.entailment.lexical import LexicalResources
from relgraph.entailment.nodes import Judgement
from relgraph.entailment.optimize import log_odds as logit
from relgraph.entailment.options import DEFAULT_MODEL, checked_engine, weights_path
from relgraph.entailment.questions import Question
from relgraph.entailment.shallow_parse import ShallowParse
from relgraph.errors import InputError
from relgraph.loaders.textfile import read_text
from relgraph.outputs.kinds import ENGINE
from relgraph.outputs.writing import output_stream
from relgraph.probability import sigmoid
from relgraph.progress import SILENT, Progress
from relgraph.resources.neural import Answers, EntailmentModel

FORMAT_VERSION = 1
WORTH_REVERSING = 0.12  # below this the answer is no, whatever the model says of the reverse
LONG_PREMISE = 8  # tokens

# Asking the reverse too tells which of two close texts says more. A graph needs only to know
# whether a rule entails the base, so it spends its questions one way.
WAYS = ONE_WAY, BOTH_WAYS = "one way", "both ways"


@dataclass(frozen=True)
class Engine:
    """Alignment weights alone, a model alone, or both with the weights that mix them."""

    name: str
    aligner: Aligner
    weights: Weights
    model: EntailmentModel | None = None
    mixes: Mapping[str, Weights] = field(default_factory=dict)  # by the names in WAYS

    @property
    def trusts_alignment(self) -> bool:
        """Whether alignment may decide, and does not only pick the model's questions."""
        return self.model is None or bool(self.mixes)

    def judge(
        self, questions: Sequence[Question], progress: Progress = SILENT, way: str = BOTH_WAYS
    ) -> list[Judgement]:
        """Return the answer to each question, which does not depend on the others."""
        if self.model is None:
            return [self.judge_alignment(question) for question in questions]
        said = self.model.probabilities([each.sentences() for each in questions], progress)
        alone = [Judgement(each, f"the neural model says {each:.2f}") for each in said]
        if not self.mixes:
            return alone
        evidence = self.evidence(questions, progress, way)
        return [
            Judgement(
                sigmoid(log_odds(self.mixes[way], found)),
                "; ".join(filter(None, [self.judge_alignment(question).reason, model.reason])),
            )
            for question, model, found in zip(questions, alone, evidence, strict=True)
        ]

    def judge_alignment(self, question: Question) -> Judgement:
        """Answer with no model. The reason is empty where no word aligns."""
        alignment = self.aligner.align(*question.parses())
        return Judgement(sigmoid(log_odds(self.weights, features(alignment))), alignment.reason)

    def evidence(
        self, questions: Sequence[Question], progress: Progress, way: str
    ) -> list[Features]:
        """Return what the combined engine weighs."""
        assert self.model
        said = self.model.probabilities([each.sentences() for each in questions], progress)
        evidence = [
            {"model": logit(probability), "alignment": self._bounded(*question.parses())}
            for question, probability in zip(questions, said, strict=True)
        ]
        if way == ONE_WAY:
            return evidence
        likely = [row for row, probability in enumerate(said) if probability > WORTH_REVERSING]
        reverse = self.model.probabilities(
            [questions[row].reverse().sentences() for row in likely], progress
        )
        for row, probability in zip(likely, reverse, strict=True):
            evidence[row]["likely"] = 1
            evidence[row]["reverse is likelier"] = max(logit(probability) - logit(said[row]), 0)
        for question, found in zip(questions, evidence, strict=True):
            premise, hypothesis = question.parses()
            found["reverse alignment"] = self._bounded(hypothesis, premise)
            found["aligned"] = features(self.aligner.align(premise, hypothesis)).get("aligned", 0)
            found["premise length"] = min(len(premise.tokens), LONG_PREMISE)
        return evidence

    def _bounded(self, premise: ShallowParse, hypothesis: ShallowParse) -> float:
        """Return the alignment's log-odds, cut short so that they cannot drown the model's."""
        return max(log_odds(self.weights, features(self.aligner.align(premise, hypothesis))), -2.0)


def load_engine(
    name: str, lexicon: LexicalResources | None = None, answers: Answers | None = None
) -> Engine:
    """Return an engine by its name, by "neural:MODEL", or by the path of its weights."""
    kind, _, model = name.partition(":")
    if kind == "neural":
        picker = load_engine("adapted", lexicon)
        neural = EntailmentModel(model or DEFAULT_MODEL, answers)
        return Engine(kind, picker.aligner, picker.weights, neural)
    path = weights_path(checked_engine(name))
    stored = _read_weights(path)
    return Engine(
        path.stem,
        Aligner(stored["aligner"] == "adapted", lexicon or LexicalResources()),
        stored["weights"],
        EntailmentModel(stored["model"], answers) if "model" in stored else None,
        {way: stored[way] for way in WAYS} if "model" in stored else {},
    )


def write_engine(engine: Engine, path: Path) -> None:
    stored = {
        "format": FORMAT_VERSION,
        "aligner": "adapted" if engine.aligner.adapted else "original",
        "weights": engine.weights,
    }
    if engine.model:
        stored |= {"model": engine.model.name, **engine.mixes}
    with output_stream(path, ENGINE) as stream:
        stream.write(json.dumps(stored, indent=2) + "\n")


def _read_weights(path: Path) -> dict[str, Any]:
    remedy = "write one with `relgraph train-rte`"
    try:
        stored = json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise InputError(path, error.lineno, f"is not a file of weights; {remedy}") from None
    match stored:
        case {"format": int(version)} if version > FORMAT_VERSION:
            raise InputError(path, None, f"has the newer format {version}; upgrade relgraph")
        case {"aligner": "adapted" | "original", "weights": weights} if _are_weights(weights) and (
            "model" not in stored
            or (
                isinstance(stored["model"], str)
                and all(_are_weights(stored.get(way)) for way in WAYS)
            )
        ):
            return stored
    raise InputError(path, None, f"is not a file of weights; {remedy}")


def _are_weights(value: object) -> bool:
    return (
        isinstance(value, dict)
        and BIAS in value
        and all(isinstance(each, int | float) and math.isfinite(each) for each in value.values())
    )
