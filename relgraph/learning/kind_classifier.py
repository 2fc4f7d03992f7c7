"""Learn which fillers are of the kind that their role asks for.

Asked whether Ann "wrote the book Salt", a model weighs the writing and forgives that Salt is a
film. Asked only whether Salt is a book, it does not.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from scipy.special import expit

from relgraph.extraction.kinds import kind_features
from relgraph.learning.cases import Case
from relgraph.learning.role_nouns import checked_noun
from relgraph.learning.student import Student
from relgraph.learning.teacher import Teacher
from relgraph.learning.word_similarity import FAR
from relgraph.records import Relation
from relgraph.rules.cue import Cue, Feature, Symbol, role_key

_WORTH_ASKING = 0.3
_SHARE_OF_BUDGET = 0.4
_SURENESS, _LEAN = 0.8, 1.4  # an answer's log-odds are scaled, and the doubtful pass
_USUAL = 2.0  # log-odds that a filler suits its role
_APTNESS = 8.0  # log-odds for nearness beyond FAR
_TRUST = 3.0
_LEAST_SUITED = 0.02  # of the fillers; with fewer, the role's name was not meant as a kind


class KindClassifier:
    def __init__(
        self, relation: Relation, cases: Sequence[Case], aptness: Mapping[Cue, float]
    ) -> None:
        """`aptness` says, by cue, how near a word about a filler is to the name of its role."""
        self.relation, self.cases = relation, cases
        self._expected = {
            Symbol.KIND(cue.get("role"), cue): _APTNESS * (near - FAR)
            for cue, near in aptness.items()
            if near > FAR
        }
        self.weights: dict[Feature, float] = {}
        self.suitability = np.ones(len(cases))

    def learn(self, teacher: Teacher, confidence: np.ndarray, budget: int) -> None:
        """Ask what the fillers of the likely cases are."""
        for slot, role in enumerate(self.relation.roles):
            if not (noun := checked_noun(self.relation, role)):
                continue
            name = role_key(self.relation, slot)
            rows = [kind_features(name, case.patterns, case.cues) for case in self.cases]
            doubted = confidence * np.array([*map(bool, rows)], bool)
            chosen = _varied(rows, doubted, int(budget * _SHARE_OF_BUDGET))
            odds = teacher.judge_kinds(self.relation, role, noun, [self.cases[r] for r in chosen])
            least = 0 if noun == "person" else _LEAST_SUITED
            if chosen and np.average(odds > 0, weights=confidence[chosen]) >= least:
                self._fit(Symbol.KIND_BIAS(name), rows, chosen, odds)

    def _fit(self, bias: Cue, rows: list[list[Cue]], asked: list[int], odds: np.ndarray) -> None:
        targets, trust = np.zeros((2, len(rows)))
        targets[asked], trust[asked] = expit(_SURENESS * odds + _LEAN), _TRUST
        expected = self._expected | {bias: _USUAL}
        student = Student(rows, lambda feature: (expected.get(feature, 0.0), 1.0), {})
        student.fit(targets, trust)
        self.suitability *= np.where([*map(bool, rows)], student.predict(), 1.0)
        self.weights |= zip(student.features, student.weights.tolist(), strict=True)


def _varied(rows: list[list[Cue]], confidence: np.ndarray, count: int) -> list[int]:
    """The likely rows, first those with a feature that few before them have."""
    likely = np.argsort(-confidence, kind="stable")[: (confidence >= _WORTH_ASKING).sum()]
    seen: Counter[Cue] = Counter()
    novelty = {}
    for row in likely.tolist():
        telling = list(filter(_is_telling, rows[row]))
        seen.update(telling)
        novelty[row] = sum(1 / seen[feature] for feature in telling) / len(telling)
    return sorted(novelty, key=novelty.__getitem__, reverse=True)[:count]


def _is_telling(cue: Cue) -> bool:
    """The words next to a filler say less of its kind than its patterns and its own name."""
    feature = cue.get("feature")
    if isinstance(feature, Cue):
        return feature.symbol not in (Symbol.FOLLOWS, Symbol.PRECEDES)
    return feature is not None
