"""A perfect teacher, which shows the most that a better model could give."""

from collections.abc import Sequence

import numpy as np
from teaching_runs import Bench

from relgraph.learning.cases import Case
from relgraph.learning.supervision import label_of
from relgraph.learning.teacher import Teacher, log_odds
from relgraph.loaders.labels import read_labels
from relgraph.records import Relation, Span


class GoldTeacher(Teacher):
    """It answers from the gold of the learning text. The default models do the rest."""

    overlooks = False

    def __init__(self, bench: Bench, name: str) -> None:
        super().__init__(bench.answers)
        row = bench.rows[name]
        files = [row.gold, *row.gold.parent.glob("train.gold.jsonl")]
        relations = bench.relations(name)
        self._labels = {each.id: each for file in files for each in read_labels(file, relations)}
        self._texts = {document.id: document.text for document, _ in bench.corpus(name)}

    def hear(self, relation: Relation, wording: str | None, cases: Sequence[Case]) -> np.ndarray:
        """A case that the gold does not judge gets no answer."""
        truths = np.array([self._truth(relation, case) for case in cases], float)
        return np.repeat(log_odds(truths.clip(0.01, 0.99))[:, None], 3, axis=1)

    def _truth(self, relation: Relation, case: Case) -> float | None:
        labels, text = self._labels.get(case.source.document), self._texts[case.source.document]
        if not labels or (labels.level == "entity" and not all(case.names)):
            return None
        offset = text.index(case.source.sentence)
        spans: list[list[Span]] = []
        for (start, end), name in zip(case.spans, case.names, strict=False):
            named = (
                [(text.index(name), text.index(name) + len(name))] if name and name in text else []
            )
            spans.append([(offset + start, offset + end), *named])
        return label_of(labels, relation, spans)
