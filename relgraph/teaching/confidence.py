"""How far each rule is to be believed, given how far each of its matches is."""

from collections import defaultdict

import numpy as np

from relgraph.rules.pattern import is_exact, pattern_words
from relgraph.rules.ruleset import DEFAULT_THRESHOLD, MIN_RULE_CONFIDENCE
from relgraph.teaching.course import Course

_TESTED = 4  # matches, from which the corpus knows a rule better than its wording does
_LEAST_RESCUED = 3


class Confidences:
    def __init__(self, course: Course) -> None:
        self.course = course
        self.of_cases = course.student.predict()
        self.rows: dict[str, list[int]] = defaultdict(list)
        for row, case in enumerate(course.cases):
            for pattern in (*case.patterns, *case.longer):
                self.rows[pattern].append(row)
        self._is_usable = [case.asserted and not any(case.mistyped) for case in course.cases]
        self.of_rules = {p: self._mean(p) for p in dict.fromkeys([*course.known, *self.rows])}
        self._rescue()

    def usable(self, pattern: str) -> list[int]:
        """The cases that say how good a rule is: asserted, and with fillers of the right type."""
        rows = self.rows.get(pattern, [])
        return [row for row in rows if self._is_usable[row]] or rows

    def is_vouched(self, pattern: str) -> bool:
        """Whether a rule stands on its wording alone."""
        return pattern in self.course.known and len(self.usable(pattern)) < _TESTED

    def _mean(self, pattern: str) -> float:
        if self.is_vouched(pattern):
            return self.course.known[pattern]
        rows = self.usable(pattern)
        if len(rows) == 1:
            mean = float(self.of_cases[rows[0]]) * is_exact(pattern)
        else:
            shares = self.course.shares[rows]
            # A vague rule has to earn its place: it counts as having one more match, a wrong one.
            mean = float(self.of_cases[rows] @ shares / (shares.sum() + (not is_exact(pattern))))
        if mean >= MIN_RULE_CONFIDENCE and len(rows) < _TESTED and not pattern_words(pattern):
            return 0.0  # a rule with no word fits any sentence, and a few matches prove nothing
        return mean

    def _rescue(self) -> None:
        """Keep a rule that is mostly wrong if its cues single out true matches that no other has.

        "{artist}'s {work}" is such a rule: it is right where the second name is a title.
        """
        orphans: dict[str, set[int]] = defaultdict(set)
        for row in np.flatnonzero((self.of_cases >= DEFAULT_THRESHOLD) & self.course.asserted):
            patterns = self.course.cases[row].patterns
            if all(self.of_rules[pattern] < MIN_RULE_CONFIDENCE for pattern in patterns):
                for pattern in patterns:
                    orphans[pattern].add(row)
        covered: set[int] = set()
        for pattern in sorted(orphans, key=lambda p: (not is_exact(p), -len(orphans[p]), p)):
            if len(orphans[pattern] - covered) >= _LEAST_RESCUED:
                covered |= orphans[pattern]
                matches = self.of_cases[self.rows[pattern]]
                self.of_rules[pattern] = float(matches[matches >= MIN_RULE_CONFIDENCE].mean())
