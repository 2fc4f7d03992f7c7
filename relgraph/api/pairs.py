"""Judge pairs of texts with an entailment engine, or fit one to them. No database is needed."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from relgraph.entailment.engines import write_engine
from relgraph.entailment.nodes import Judgement
from relgraph.entailment.options import DEFAULT_ENGINE
from relgraph.entailment.questions import Question
from relgraph.entailment.training import retrain
from relgraph.loaders.pairs import Pair
from relgraph.pipeline.entailments import open_engine
from relgraph.progress import SILENT, Progress
from relgraph.resources.neural import Answers


def judge_pairs(
    pairs: Sequence[Pair],
    engine: str = DEFAULT_ENGINE,
    *,
    home: Path | None = None,
    answers: Answers | None = None,
    progress: Progress = SILENT,
) -> list[Judgement]:
    """Return each pair's probability of entailment, which depends on no other pair.

    The aligners also use VerbOcean and paraphrases, if the workspace at `home` has them.
    """
    judge = open_engine(engine, _texts(pairs), home, answers, progress)
    return judge.judge([Question.from_pair(pair) for pair in pairs], progress)


def train_engine(
    pairs: Sequence[Pair],
    out: Path,
    engine: str = DEFAULT_ENGINE,
    *,
    home: Path | None = None,
    answers: Answers | None = None,
    progress: Progress = SILENT,
) -> None:
    """Fit an engine anew to labelled pairs. The file `out` then serves as an engine's name."""
    write_engine(
        retrain(open_engine(engine, _texts(pairs), home, answers, progress), pairs, progress), out
    )


def _texts(pairs: Iterable[Pair]) -> list[str]:
    return [text for pair in pairs for text in Question.from_pair(pair).templates()]
