"""Find the common rules that no question has reached, though their wording may mean the relation.

The word model finds "results in" no nearer to "causes" than "contains", so nothing recommends its
sentences. The teacher can tell from the rule alone, but lets so much pass that it only nominates.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from relgraph.learning.cases import Case
from relgraph.learning.teacher import Teacher, can_judge_wording
from relgraph.records import Relation
from relgraph.rules.pattern import Pattern
from relgraph.rules.ruleset import DEFAULT_THRESHOLD

SENTENCES_A_RULE = 4

_LONGEST = 3  # links
_PROMISING = 0.8


def unread_rules(
    cases: Sequence[Case], is_askable: np.ndarray, is_asked: np.ndarray, confidence: np.ndarray
) -> dict[Pattern, list[int]]:
    """Return the doubted rules, the commonest first, with the likeliest case of each sentence."""
    rows: dict[Pattern, list[int]] = defaultdict(list)
    for row in np.argsort(-confidence, kind="stable").tolist():
        pattern = cases[row].patterns[0]
        if is_askable[row] and len(pattern.steps) <= _LONGEST and can_judge_wording(pattern):
            rows[pattern.without_details()].append(row)
    unread = {}
    for pattern, its in rows.items():
        if not is_asked[its].any() and confidence[its].mean() < DEFAULT_THRESHOLD:
            likeliest: dict[str, int] = {}
            for row in its:
                likeliest.setdefault(cases[row].source.sentence, row)
            if len(likeliest) >= SENTENCES_A_RULE:
                unread[pattern] = [*likeliest.values()]
    return dict(sorted(unread.items(), key=lambda each: (-len(each[1]), str(each[0]))))


def nominated(relation: Relation, rules: Sequence[Pattern], teacher: Teacher) -> list[Pattern]:
    """Return those whose wording seems to entail the relation, the surest first."""
    answers = dict(
        zip(rules, teacher.judge_patterns(relation, rules) if rules else (), strict=True)
    )
    return sorted((p for p in rules if answers[p] >= _PROMISING), key=lambda p: -answers[p])
