"""Turn what was learned into candidate rules, each with its frequency, confidence and reason."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from relgraph.extraction.cues import MISREADINGS
from relgraph.learning.active_learning import ActiveLearner
from relgraph.learning.confidence import Confidences
from relgraph.learning.constants import Constants, weighed
from relgraph.learning.described_rules import DescribedRules
from relgraph.learning.priors import general_traits
from relgraph.learning.sample import Sample
from relgraph.records import Candidate, Example, Lesson, Origin, Rule
from relgraph.rules.abridging import abridged, usual_wording
from relgraph.rules.building import make_rule
from relgraph.rules.cue import Feature
from relgraph.rules.pattern import Pattern, parse_pattern
from relgraph.rules.wording import is_plain
from relgraph.text.parsing.parse import unpack

MOST_CORPUS_RULES = 20_000
EXAMPLES = 3

_NEGLIGIBLE_WEIGHT, _SLIGHT_WEIGHT = 0.01, 0.15
_LEAST_GENERAL = 0.1  # confidence; the graph's evidence can lift a rule from there
_WORTH_WORDING = 0.02  # a rule's confidence
_WORDED_FROM = 8  # sentences


def is_worth_keeping(feature: Feature, weight: float, constants: Constants) -> bool:
    """Most words and patterns of a corpus have only the slight weight that all of their kind do."""
    usual = weighed(general_traits(feature), constants.prior)
    is_untouched = abs(usual) < _SLIGHT_WEIGHT and abs(weight - usual) < _NEGLIGIBLE_WEIGHT
    return abs(weight) >= _NEGLIGIBLE_WEIGHT and not is_untouched


class _LessonWriter:
    def __init__(self, learner: ActiveLearner, described: DescribedRules, seeded: bool) -> None:
        self.learner, self.described = learner, described
        self.confidences = Confidences(learner)
        self.targets, self.trust = learner.evidence()
        self.is_read, self.says_yes = learner.asked, learner.said_odds() > 0
        self.is_checked = ~np.isnan(learner.verdicts)
        self.trust = np.maximum(self.trust, self.is_checked)
        self.is_judged = learner.asked | ~np.isnan(learner.labels) | self.is_checked
        # The papers learn from sentences with a seed; with no seeds, from all of the right types.
        self.is_source = [
            case.seed is not None if seeded else not any(case.mistyped) for case in learner.cases
        ]
        is_believed = seeded | (self.confidences.of_cases >= 0.5)
        self.is_support = np.array(self.is_source, bool) & is_believed
        self.frequencies = self._frequencies()

    def _frequencies(self) -> dict[Pattern, int]:
        counts = {
            pattern: round(sum(self.learner.shares[row] for row in rows if self.is_source[row]))
            for pattern, rows in self.confidences.rows.items()
            if pattern.is_exact and not pattern.has_details
        }
        commonest = sorted(counts, key=lambda p: (-counts[p], len(str(p)), str(p)))
        return {p: counts[p] for p in commonest[:MOST_CORPUS_RULES] if counts[p]}

    def origin(self, pattern: Pattern) -> Origin | None:
        if pattern in self.described.said:
            return "says"
        if pattern in self.frequencies:
            return "corpus"
        if pattern in self.learner.known:
            return "synonym" if self.described.steps[pattern] else "says"
        is_possible = self.confidences.of_rules[pattern] >= _LEAST_GENERAL
        # The engine alone cannot judge a rule that leaves a role's place open.
        is_possible = is_possible and self._is_taught(pattern)
        return "general" if is_possible and pattern not in self.confidences.needless else None

    def _is_taught(self, pattern: Pattern) -> bool:
        """With no teacher, seed or label to go by, the entailment graph alone decides."""
        rows, learner = self.confidences.rows.get(pattern, []), self.learner
        return bool(learner.teacher or pattern in learner.known or self.trust[rows].any())

    def candidate(self, pattern: Pattern, origin: Origin) -> Candidate:
        confidences = self.confidences
        rows = confidences.rows.get(pattern, [])
        best = sorted(confidences.usable(pattern), key=lambda row: -confidences.of_cases[row])
        return Candidate(
            rule=self.described.said.get(pattern) or self._rule(pattern, best),
            origin=origin,
            frequency=self.frequencies.get(pattern, 0),
            matches=round(self.learner.shares[rows].sum()),
            confidence=round(confidences.of_rules[pattern], 3)
            if self._is_taught(pattern)
            else None,
            reason=self._reason(pattern, rows),
            judged=int((self.is_judged[rows] & (self.trust[rows] > 0)).sum()),
            is_needless=pattern in confidences.needless,
            examples=self._examples(best[:EXAMPLES]),
            support=self._examples(r for r in rows if self.is_support[r] and origin != "general"),
        )

    def _rule(self, pattern: Pattern, rows: list[int]) -> Rule:
        """Word a rule as its best sentences do, unless it is plain or of no account."""
        relation = self.described.relation
        rule = make_rule(relation, pattern)
        if is_plain(pattern) or self.confidences.of_rules[pattern] < _WORTH_WORDING:
            return rule
        abridgements = (
            abridged(next(unpack(case.source.parse)), relation, pattern, tokens)
            for case in (self.learner.cases[row] for row in rows[:_WORDED_FROM])
            for its_pattern, tokens in zip(case.patterns, case.tokens, strict=True)
            if its_pattern == pattern
        )
        return replace(rule, text=usual_wording(abridgements) or rule.text)

    def weights(self, candidates: list[Candidate]) -> dict[str, float]:
        """The student's weights. A selected rule that has none vouches for its matches itself."""
        student = self.learner.student
        learned = dict(zip(student.features, student.weights, strict=True))
        learned |= self.learner.kinds.weights
        weights: dict[Feature, float] = {cue: self.learner.expected(cue) for cue in MISREADINGS}
        weights |= {
            feature: round(float(weight), 3)
            for feature, weight in learned.items()
            if is_worth_keeping(feature, weight, self.learner.constants)
        }
        weights |= self.learner.links.items()
        for candidate in candidates:
            pattern = parse_pattern(candidate.rule.pattern)
            if candidate.confidence is None or self.confidences.is_vouched(pattern):
                weights.pop(pattern, None)
            elif not candidate.is_needless and candidate.confidence >= _WORTH_WORDING:
                weights.setdefault(pattern, 0.0)
        return {str(feature): weight for feature, weight in weights.items()}

    def _reason(self, pattern: Pattern, rows: list[int]) -> str:
        learner, reasons = self.learner, []
        if pattern in self.described.said:
            reasons.append("the relation's own sentence")
        elif pattern in learner.known:
            reasons.append("a rewording of the relation's sentence")
        is_labelled = ~np.isnan(learner.labels[rows]) & learner.asserted[rows]
        is_read = self.is_read[rows] & ~is_labelled
        reasons += self._tally(rows, is_read, self.says_yes[rows], "that the model read")
        reasons += self._tally(rows, is_labelled, learner.labels[rows] > 0, "with a label")
        is_accepted = learner.verdicts[rows] == 1
        reasons += self._tally(rows, self.is_checked[rows], is_accepted, "that a person judged")
        if seeds := len({learner.cases[row].seed for row in rows} - {None}):
            reasons.append(f"it joins {seeds} {'seed' if seeds == 1 else 'seeds'}")
        unread = "none of its sentences was read, so it is estimated from rules with like words"
        return "; ".join(reasons) or unread

    def _tally(self, rows: list[int], among: np.ndarray, yes: np.ndarray, which: str) -> list[str]:
        """Count sentences, of which one may hold several matches."""
        if not among.any():
            return []
        sentences = np.array([self.learner.cases[row].source.sentence for row in rows], object)
        total, true = len({*sentences[among]}), len({*sentences[among & yes]})
        noun, verb = "sentence" + "s" * (total != 1), "says" if true == 1 else "say"
        return [f"{true} of {total} {noun} {which} {verb} so"]

    def _examples(self, rows: Iterable[int]) -> tuple[Example, ...]:
        examples = []
        for case in (self.learner.cases[row] for row in rows):
            spans = zip(self.described.relation.all_roles, case.spans, strict=True)
            filled = {role: span for role, span in spans if span[1]}
            document, sentence, words, _ = case.source
            examples.append(Example(document, sentence, filled, words))
        return tuple(examples)


def write_lesson(learner: ActiveLearner, described: DescribedRules, sample: Sample) -> Lesson:
    writer = _LessonWriter(learner, described, seeded=bool(sample.seeds_found))
    candidates = [
        writer.candidate(pattern, origin)
        for pattern in writer.confidences.of_rules
        if (origin := writer.origin(pattern))
    ]
    return Lesson(
        relation=described.relation,
        base=described.base or most_frequent_rule(candidates),
        candidates=tuple(candidates),
        weights=writer.weights(candidates),
        mentions={role: sample.mentions[role] for role in described.relation.all_roles},
        seeds_found=len(sample.seeds_found),
    )


def most_frequent_rule(candidates: list[Candidate]) -> Rule | None:
    worded = [candidate for candidate in candidates if candidate.rule.words]
    return max(worded, key=lambda candidate: candidate.frequency).rule if worded else None
