"""Learn how each optional role is linked to a relation's words: "from {seller}", "for {price}"."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from scipy.special import expit

from relgraph.learning.cases import Case
from relgraph.learning.student import Student, varied
from relgraph.learning.teacher import Teacher
from relgraph.records import Relation
from relgraph.rules.cue import Cue
from relgraph.rules.optional_roles import expected_weight
from relgraph.rules.ruleset import BELIEVED

_SHARE_OF_BUDGET = 0.25
_SURENESS = 0.5  # the share of an answer's log-odds that is believed
_LEAN = 0.3  # and of the expected ones: the model lets any date in the sentence pass
_TRUST = 1.5


def learn_links(
    relation: Relation, cases: Sequence[Case], confidence: np.ndarray, teacher: Teacher, budget: int
) -> dict[Cue, float]:
    """Ask whether the believed cases still hold with each thing that could fill a further role."""
    believed = [cases[row] for row in np.flatnonzero(confidence >= BELIEVED).tolist()]
    expected = partial(expected_weight, relation)
    weights: dict[Cue, float] = {}
    for role in relation.optional:
        pairs = [(case, each) for case in believed for each in case.options if each.role == role]
        if not pairs:
            continue
        rows = [option.cues for _, option in pairs]
        student = Student(rows, lambda cue: (expected(cue), 0.8), {})
        prior = student.matrix @ student.weights
        order = np.argsort(-prior, kind="stable").tolist()
        asked = varied({row: rows[row] for row in order}, int(budget * _SHARE_OF_BUDGET))
        odds = teacher.judge_options(relation, [pairs[row] for row in asked])
        targets, trust = np.zeros((2, len(rows)))
        targets[asked], trust[asked] = expit(_SURENESS * odds + _LEAN * prior[asked]), _TRUST
        student.fit(targets, trust)
        learned = zip(student.features, student.weights.round(3).tolist(), strict=True)
        weights |= {cue: weight for cue, weight in learned if weight != expected(cue)}
    return weights
