"""Learn which fillers are of the kind that their role asks for.

Asked whether Ann "wrote the book Salt", a model weighs the writing and forgives that Salt is a
film. Asked only whether Salt is a book, it does not.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

import numpy as np
from scipy.special import expit

from relgraph.extraction.cues import SUREST_TYPE
from relgraph.extraction.kinds import kind_features, least_suitability
from relgraph.learning.cases import Case
from relgraph.learning.role_nouns import checked_noun, kind_noun
from relgraph.learning.student import Student, varied
from relgraph.learning.teacher import Teacher
from relgraph.learning.word_similarity import FAR
from relgraph.records import Relation, alternatives
from relgraph.rules.cue import Cue, Feature, Symbol, role_key
from relgraph.rules.pattern import Pattern
from relgraph.rules.ruleset import SAID_CONFIDENCE

_WORTH_ASKING = 0.3
SHARE_OF_BUDGET = 0.4
_SURENESS, _LEAN = 0.8, 1.4  # an answer's log-odds are scaled, and the doubtful pass
_USUAL = 2.0  # log-odds that a filler suits its role
_APTNESS = 8.0  # log-odds for nearness beyond FAR
_TRUST = 3.0
_STEEPNESS = 2.0  # the smoothing of a learned type makes it too unsure either way
_IN_A_KNOWN_RULE = 1.5  # log-odds that the slot of a sure rule adds to a learned type
_NAME_TRIALS, _FEWEST_TRIALS = 30, 5
_LEAST_SUITED = 0.3  # of the fillers; with fewer, the role's name was not meant as a kind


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
        self.suitability: dict[str, np.ndarray] = {}  # by role, for each case

    def learn_types(self, sure: Iterable[Pattern]) -> None:
        """Judge the fillers of learned types: by their wording, and by being in a sure rule.

        The teacher is not asked, since it knows few drugs or diseases by name.
        """
        relation, sure = self.relation, list(sure)
        for slot, role_type in enumerate(relation.roles.values()):
            if not relation.types.keys().isdisjoint(alternatives(role_type)):
                key = role_key(relation, slot)
                expected = _expected_of_a_type(key, sure)
                self.weights |= expected.items()
                self._fit(key, self._rows(key), expected, *np.zeros((2, len(self.cases))))

    def learn(self, teacher: Teacher, confidence: np.ndarray, budget: int) -> None:
        """Ask what the fillers of the likely cases are."""
        for slot, role in enumerate(self.relation.roles):
            if noun := checked_noun(self.relation, role):
                key = role_key(self.relation, slot)
                rows = self._rows(key)
                asked = _worth_asking(rows, confidence, int(budget * SHARE_OF_BUDGET))
                cases = [self.cases[row] for row in asked]
                odds = teacher.judge_kinds(self.relation, role, noun, cases)
                targets, trust = np.zeros((2, len(rows)))
                targets[asked], trust[asked] = expit(_SURENESS * odds + _LEAN), _TRUST
                if asked:
                    expected = self._expected | {Symbol.KIND_BIAS(key): _USUAL}
                    self._fit(key, rows, expected, targets, trust)

    def _rows(self, role: str) -> list[list[Cue]]:
        return [kind_features(role, case.patterns, case.cues) for case in self.cases]

    def _fit(
        self,
        role: str,
        rows: list[list[Cue]],
        expected: Mapping[Cue, float],
        targets: np.ndarray,
        trust: np.ndarray,
    ) -> None:
        student = Student(rows, lambda feature: (expected.get(feature, 0.0), 1.0), {})
        student.fit(targets, trust)
        shares = student.predict().clip(min=least_suitability(self.relation, role))
        self.suitability[role] = np.where([*map(bool, rows)], shares, 1.0)
        self.weights |= zip(student.features, student.weights.tolist(), strict=True)

    @property
    def shares(self) -> np.ndarray:
        """What each case keeps of its confidence."""
        return np.prod([np.ones(len(self.cases)), *self.suitability.values()], axis=0)


def _expected_of_a_type(role: str, sure: Iterable[Pattern]) -> dict[Cue, float]:
    odds = range(-SUREST_TYPE, SUREST_TYPE + 1)
    return {
        Symbol.KIND_BIAS(role): _USUAL,
        **{
            Symbol.KIND(role, Symbol.TYPE_ODDS(role, str(each))): _STEEPNESS * each for each in odds
        },
        **{Symbol.KIND(role, pattern): _IN_A_KNOWN_RULE for pattern in sure},
    }


def misleading_names(
    relation: Relation, cases: Sequence[Case], known: Mapping[Pattern, float], teacher: Teacher
) -> list[str]:
    """Return the roles whose name suits few of the fillers of the relation's own sentences."""
    said = {pattern for pattern, value in known.items() if value >= SAID_CONFIDENCE}
    sure = (case for case in cases if case.asserted and not any(case.mistyped))
    sure = (case for case in sure if any(pattern in said for pattern in case.patterns))
    trials = list(islice(sure, _NAME_TRIALS))
    nouns = {role: kind_noun(relation, role) for role in relation.roles}
    return [
        role
        for role, noun in nouns.items()
        if noun
        and len(trials) >= _FEWEST_TRIALS
        and (teacher.judge_kinds(relation, role, noun, trials) <= 0).mean() > 1 - _LEAST_SUITED
    ]


def _worth_asking(rows: list[list[Cue]], confidence: np.ndarray, count: int) -> list[int]:
    doubted = confidence * np.array([*map(bool, rows)], bool)
    likely = np.argsort(-doubted, kind="stable")[: (doubted >= _WORTH_ASKING).sum()]
    return varied({row: [c for c in rows[row] if _is_telling(c)] for row in likely.tolist()}, count)


def _is_telling(cue: Cue) -> bool:
    """The words next to a filler say less of its kind than its patterns and its own name."""
    feature = cue.get("feature")
    if isinstance(feature, Cue):
        return feature.symbol not in (Symbol.FOLLOWS, Symbol.PRECEDES)
    return feature is not None
