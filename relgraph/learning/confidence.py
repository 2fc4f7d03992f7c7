"""How far each rule is to be believed, given how far each of its matches is."""

from collections import defaultdict

import numpy as np
from scipy.special import expit, logit

from relgraph.learning.active_learning import ActiveLearner
from relgraph.learning.teacher import can_judge_wording
from relgraph.rules.pattern import Pattern
from relgraph.rules.ruleset import BELIEVED, DEFAULT_THRESHOLD, MIN_RULE_CONFIDENCE, SAID_CONFIDENCE
from relgraph.text.links.tree import CLAUSE

_TESTED = 4  # matches, from which the corpus knows a rule better than its wording does
_LEAST_UNTESTED = 0.45
_BYSTANDER = 0.4  # the most that a path gets from a match that another word explains
_LEAST_RESCUED = 3
_LEAST_FOR_ODD = 2  # true sentences, for a long rule or one with no word near the relation's
_MOST_RULES_ASKED = 60
_LEAST_SUITED = 0.5
_WORTH_EXPLAINING = 0.1
_TELLING_DETAIL = 0.4  # the confidence that it must add


def _unproven(confidence: float) -> float:
    return min(confidence / 2, 0.2)


class Confidences:
    def __init__(self, learner: ActiveLearner) -> None:
        self.learner = learner
        self.of_cases = learner.student.predict()
        self.rows: dict[Pattern, list[int]] = defaultdict(list)
        for row, case in enumerate(learner.cases):
            for pattern in (*case.patterns, *case.longer):
                self.rows[pattern].append(row)
        self._weights = dict(zip(learner.student.features, learner.student.weights, strict=True))
        self._key_words = {
            row: self._key_word(row)
            for row in np.flatnonzero(self.of_cases > _WORTH_EXPLAINING).tolist()
        }
        # A role of any type narrows a match by its kind. Between a song and a singer, two such
        # roles, almost any word will do.
        relation = learner.relation
        untyped = [
            kind == "ANY" or relation.takes_phrases(kind) for kind in relation.roles.values()
        ]
        self._goes_by_kinds, self._any_word_will_do = any(untyped), all(untyped)
        self._is_usable = [case.asserted and not any(case.mistyped) for case in learner.cases]
        self.of_rules = {p: self._mean(p) for p in dict.fromkeys([*learner.known, *self.rows])}
        self._demand_proof()
        self._rescue()
        self.needless = self._needless()
        for pattern, value in learner.known.items():  # what the user wrote always holds
            if value >= SAID_CONFIDENCE:
                self.of_rules[pattern] = max(value, self.of_rules[pattern])

    def usable(self, pattern: Pattern) -> list[int]:
        """The cases that say how good a rule is: asserted, and with fillers of the right type."""
        rows = self.rows.get(pattern, [])
        return [row for row in rows if self._is_usable[row]] or rows

    def is_vouched(self, pattern: Pattern) -> bool:
        """Whether a rule stands on its wording alone."""
        return pattern in self.learner.known and len(self.usable(pattern)) < _TESTED

    def _key_word(self, row: int) -> tuple[str, float]:
        """The word that does most for a case, and the log-odds that it brings."""
        case = self.learner.cases[row]
        brought: dict[str, float] = defaultdict(float)
        for feature in case.features:
            for lemma in feature.lemmas:
                brought[lemma] += self._weights[feature]
        return max(brought.items(), key=lambda word: word[1], default=("", 0.0))

    def _credits(self, pattern: Pattern, rows: list[int]) -> np.ndarray:
        """The confidence of a rule's matches, less what they owe to a word that it lacks.

        "Ann and her husband Bo built it" is true of spouses, and no thanks to "built".
        """
        credits = self.of_cases[rows]
        if credits.max() > _WORTH_EXPLAINING:
            own = {*pattern.lemmas, *pattern.row, *(word for word, _ in pattern.words)}
            most = _BYSTANDER if pattern.is_exact else 1.0
            for index, row in enumerate(rows):
                word, owed = self._key_words.get(row, ("", 0.0))
                if owed > 0 and word not in own:
                    credits[index] = min(expit(logit(credits[index]) - owed), most)
        return credits

    def _mean(self, pattern: Pattern) -> float:
        if self.is_vouched(pattern):
            return self.learner.known[pattern]
        rows = self.usable(pattern)
        credits = self._credits(pattern, rows)
        sentence = self.learner.cases[rows[0]].source.sentence
        if all(self.learner.cases[row].source.sentence == sentence for row in rows):
            return float(credits.mean()) * pattern.is_exact
        shares = self.learner.shares[rows]
        # A vague rule has to earn its place: it counts as having one more match, a wrong one.
        return float(credits @ shares / (shares.sum() + (not pattern.is_exact)))

    def _demand_proof(self) -> None:
        """A rule that its few matches cannot prove needs the teacher's yes to its own wording."""
        means = self.of_rules
        likely = (p for p in means if means[p] >= MIN_RULE_CONFIDENCE and not self.is_vouched(p))
        unproven = [pattern for pattern in likely if not self._is_proven(pattern)]
        worded = filter(can_judge_wording, unproven)
        asked = sorted(worded, key=lambda p: (len(p.lemmas), -means[p]))[:_MOST_RULES_ASKED]
        upheld = self.learner.rules_that_entail(asked)
        means |= {p: _unproven(means[p]) for p in unproven if p not in upheld}

    def _is_proven(self, pattern: Pattern) -> bool:
        """A few doubtful matches prove nothing, least of all of a rule that fits any sentence."""
        rows = self.usable(pattern)
        if pattern.is_exact and pattern.words and (self.learner.verdicts[rows] == 1).any():
            return True
        is_sure = self.of_rules[pattern] >= _LEAST_UNTESTED and bool(pattern.words)
        return (len(rows) >= _TESTED or is_sure) and not self._is_a_fluke(pattern, rows)

    def _is_a_fluke(self, pattern: Pattern, rows: list[int]) -> bool:
        """One couple who "set up shop" does not make that a way to say "married"."""
        cases = self.learner.cases
        believed = {cases[r].source.sentence for r in rows if self.of_cases[r] >= BELIEVED}
        is_rare = len(believed) < _LEAST_FOR_ODD
        is_rambling = any(step[1:] == CLAUSE for step in pattern.steps) or len(pattern.steps) > 3
        is_off_topic = not self._any_word_will_do and self.learner.similarity.is_off_topic(pattern)
        return is_rare and ((is_rambling and not pattern.branches) or is_off_topic)

    def _needless(self) -> set[Pattern]:
        """The rules that add nothing: they find no fact, or only facts that others find too."""
        cases, known = self.learner.cases, self.learner.known
        is_fact = self.learner.asserted & (self.learner.kinds.shares >= _LEAST_SUITED)

        def is_slight(pattern: Pattern) -> bool:
            sentences = {cases[row].source.sentence for row in self.rows[pattern] if is_fact[row]}
            is_long = pattern.has_details or len(pattern.words) > 1 or pattern.length > 2
            return len(sentences) <= is_long and not pattern.branches

        kept = {p for p, value in self.of_rules.items() if value >= MIN_RULE_CONFIDENCE}
        folded = {p for p in kept - known.keys() if self._has_idle_details(p, kept)}
        kept -= folded
        kept -= {pattern for pattern in kept - known.keys() if is_slight(pattern)}
        is_orphan = is_fact & np.array([kept.isdisjoint(case.patterns) for case in cases], bool)
        is_orphan &= self.of_cases >= _WORTH_EXPLAINING
        return folded | {
            pattern
            for pattern, rows in self.rows.items()
            if pattern not in kept and pattern not in known and not is_orphan[rows].any()
        }

    def _has_idle_details(self, pattern: Pattern, kept: set[Pattern]) -> bool:
        """To say "the sixth album by" adds nothing to "the album by". "Founding member" does."""
        plain = pattern.without_details()
        is_covered = plain != pattern and plain in kept
        return is_covered and self.of_rules[pattern] - self.of_rules[plain] < _TELLING_DETAIL

    def _is_explained(self, row: int) -> bool:
        """Whether a case would not be believed without one of its words."""
        return logit(self.of_cases[row]) < self._key_words[row][1]

    def _rescue(self) -> None:
        """Keep a rule that is mostly wrong if its cues single out true matches that no other has.

        "{artist}'s {work}" is such a rule: it is right where the second name is a title.
        """
        orphans: dict[Pattern, set[int]] = defaultdict(set)
        # Between phrases the wordings are many, so fewer of them have a rule of their own.
        least = DEFAULT_THRESHOLD if self.learner.relation.has_phrases else BELIEVED
        for row in np.flatnonzero((self.of_cases >= least) & self.learner.asserted).tolist():
            patterns = self.learner.cases[row].patterns
            if all(self.of_rules[pattern] < MIN_RULE_CONFIDENCE for pattern in patterns):
                for pattern in patterns:
                    if self._goes_by_kinds or pattern.words or not self._is_explained(row):
                        orphans[pattern].add(row)
        covered: set[int] = set()
        for pattern in sorted(orphans, key=lambda p: (not p.is_exact, -len(orphans[p]), str(p))):
            if len(orphans[pattern] - covered) >= _LEAST_RESCUED:
                covered |= orphans[pattern]
                matches = self.of_cases[self.rows[pattern]]
                self.of_rules[pattern] = float(matches[matches >= MIN_RULE_CONFIDENCE].mean())
