"""Turn a finished course into candidate rules, each with its frequency, confidence and reason."""

from collections import defaultdict

import numpy as np

from relgraph.records import Candidate, Example, Lesson, Origin, Relation
from relgraph.rules.pattern import is_exact, is_surface, make_rule
from relgraph.rules.ruleset import MIN_RULE_CONFIDENCE
from relgraph.teaching.cases import Case, Sample
from relgraph.teaching.course import Course
from relgraph.teaching.primer import Primer

MOST_CORPUS_RULES = 20_000
EXAMPLES = 3

_TESTED = 4  # matches, from which the corpus knows a rule better than its wording does
_NEGLIGIBLE_WEIGHT = 0.01


def write_lesson(course: Course, primer: Primer, sample: Sample, seeded: bool) -> Lesson:
    relation, cases = course.relation, course.cases
    confidences = course.student.predict()
    rows_of: dict[str, list[int]] = defaultdict(list)
    for row, case in enumerate(cases):
        for pattern in (*case.patterns, *case.longer):
            rows_of[pattern].append(row)
    seeded = seeded and bool(sample.seeds_found)
    is_usable = course.asserted & ~np.array([case.mistyped for case in cases], bool)
    is_source = np.array([c.seed is not None if seeded else not c.mistyped for c in cases], bool)
    is_support = is_source if seeded else is_source & (confidences >= 0.5)
    targets, trust = course.evidence()
    is_judged = course.asked | ~np.isnan(course.labels)

    induced = {
        pattern: sum(course.shares[row] for row in rows if is_source[row])
        for pattern, rows in rows_of.items()
        if is_exact(pattern) and "[" not in pattern
    }
    commonest = sorted(induced, key=lambda pattern: (-induced[pattern], len(pattern), pattern))
    frequencies = {p: round(induced[p]) for p in commonest[:MOST_CORPUS_RULES] if induced[p]}

    weights = {
        feature: round(float(weight), 3)
        for feature, weight in zip(course.student.features, course.student.weights, strict=True)
        if abs(weight) >= _NEGLIGIBLE_WEIGHT
    }
    candidates = []
    for pattern in dict.fromkeys([*course.known, *rows_of]):
        rows = rows_of.get(pattern, [])
        usable = [row for row in rows if is_usable[row]] or rows
        is_vouched = pattern in course.known and len(usable) < _TESTED
        if is_vouched:
            confidence = course.known[pattern]
        elif len(usable) == 1:
            confidence = float(confidences[usable[0]]) if is_exact(pattern) else 0.0
        else:
            shares = course.shares[usable]
            # A vague rule has to earn its place: it counts as having one more match, a wrong one.
            confidence = float(
                confidences[usable] @ shares / (shares.sum() + (not is_exact(pattern)))
            )
        origin: Origin = "corpus" if pattern in frequencies else "general"
        if pattern in primer.said:
            origin = "says"
        elif origin == "general" and pattern in course.known:
            origin = "synonym" if primer.steps[pattern] else "says"
        elif origin == "general" and confidence < MIN_RULE_CONFIDENCE:
            continue
        if is_vouched:
            weights.pop(pattern, None)
        elif confidence >= MIN_RULE_CONFIDENCE or pattern in primer.said:
            weights.setdefault(pattern, 0.0)
        # With no teacher, seed or label to go by, the entailment graph alone decides.
        is_untaught = not (course.teacher or is_vouched or trust[rows].any())
        if is_untaught:
            weights.pop(pattern, None)
        judged = [targets[row] >= 0.5 for row in rows if is_judged[row] and trust[row]]
        seeds = {cases[row].seed for row in rows} - {None}
        best = sorted(usable, key=lambda row: -confidences[row])[:EXAMPLES]
        support = [row for row in rows if is_support[row]] if origin != "general" else []
        candidates.append(
            Candidate(
                rule=primer.said.get(pattern) or make_rule(relation, pattern),
                origin=origin,
                frequency=frequencies.get(pattern, 0),
                matches=round(sum(course.shares[row] for row in rows)),
                confidence=None if is_untaught else round(confidence, 3),
                reason=_reason(pattern in primer.said, is_vouched, judged, len(seeds)),
                examples=tuple(_example(relation, cases[row]) for row in best),
                support=tuple(_example(relation, cases[row]) for row in support),
            )
        )
    worded = [
        c for c in candidates if c.rule.words and c.frequency and not is_surface(c.rule.pattern)
    ]
    base = primer.base or max(worded, key=lambda c: c.frequency).rule if worded else primer.base
    return Lesson(
        relation=relation,
        base=base,
        candidates=tuple(candidates),
        weights=weights,
        mentions={role: sample.mentions[role] for role in relation.all_roles},
        seeds_found=len(sample.seeds_found),
    )


def _reason(is_said: bool, is_vouched: bool, judged: list[bool], seeds: int) -> str:
    reasons = []
    if is_said:
        reasons.append("the relation's own sentence")
    elif is_vouched:
        reasons.append("a rewording of the relation's sentence")
    if judged:
        reasons.append(f"{sum(judged)} of {len(judged)} judged sentences state the relation")
    if seeds:
        reasons.append(f"it joins {seeds} {'seed' if seeds == 1 else 'seeds'}")
    return "; ".join(reasons) or "estimated from rules with the same words and links"


def _example(relation: Relation, case: Case) -> Example:
    spans = zip(relation.all_roles, case.spans, strict=True)
    filled = {role: span for role, span in spans if span[1]}
    return Example(case.source.document, case.source.sentence, filled, case.source.words)
