"""Tell the user where one check takes away most of what a relation's rules match."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.special import expit, logit

from relgraph.extraction.reasons import cue_text
from relgraph.learning.active_learning import ActiveLearner
from relgraph.learning.screening import matched_cases
from relgraph.records import Lesson, Relation
from relgraph.rules.cue import Cue, Symbol, role_key
from relgraph.rules.ruleset import DEFAULT_THRESHOLD

_FEWEST_LOST = 5
_LEAST_DOUBT = -1.0  # log-odds


def role_notes(
    relation: Relation, learner: ActiveLearner, lesson: Lesson, idle_names: Sequence[str]
) -> tuple[str, ...]:
    notes = [
        f"Few fillers of {role} suit that word, so the role's name is not taken as a hint."
        for role in idle_names
    ]
    counts = learner.shares * learner.asserted * matched_cases(learner, lesson)
    kept = round(counts @ (learner.confidences() >= DEFAULT_THRESHOLD))
    for check, without_it in _checks(relation, learner):
        lost = round(counts @ (without_it >= DEFAULT_THRESHOLD)) - kept
        if lost > max(kept, _FEWEST_LOST - 1):
            notes.append(f"One check removes {lost:,} of {lost + kept:,} matches: {check}.")
    return tuple(notes)


def _checks(relation: Relation, learner: ActiveLearner) -> Iterator[tuple[str, np.ndarray]]:
    """Yield each check in words, with the confidence that the cases would have without it."""
    student, kinds = learner.student, learner.kinds
    by_wording, shares = student.predict(), kinds.shares
    for slot, (role, kind) in enumerate(relation.roles.items()):
        if (own := kinds.suitability.get(role_key(relation, slot))) is not None:
            yield f"that {role} suits its name and its type {kind}", by_wording * shares / own
    for column, cue in enumerate(student.features):
        if (
            isinstance(cue, Cue)
            and cue.symbol is not Symbol.BIAS
            and learner.expected(cue) <= _LEAST_DOUBT
        ):
            weights = student.matrix[:, [column]].toarray()[:, 0] * student.weights[column]
            yield cue_text(cue, relation), expit(logit(by_wording) - weights) * shares
