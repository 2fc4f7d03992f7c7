"""Score facts against gold, at one threshold or at all of them."""

import itertools
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import eq

from relgraph.evaluation.counts import Counts, total
from relgraph.loaders.facts import ArgumentSpan, FactLine
from relgraph.records import Fact, Labels, Relation, Span

LONGEST_NAME = 120  # characters; a longer span would overlap its way to a match
THRESHOLDS = tuple(step / 100 for step in range(101))
BINS = 10

Claim = tuple[tuple[Span, ...], ...]  # for each role, the spans that name its filler
Fits = Callable[[Span, Span], bool]


@dataclass(frozen=True)
class Bin:
    """The judged claims whose confidence is from `low` up to `high`."""

    low: float
    high: float
    claims: int
    confidence: float  # their mean
    precision: float


@dataclass(frozen=True)
class _Case:
    """One relation in one line of gold."""

    relation: str
    confidence: dict[Claim, float]
    answers: list[list[Claim]]  # for each fact that must be found, the claims that state it
    true: set[Claim]
    false: set[Claim]  # a claim that the gold does not judge is in neither
    one_fact_a_claim: bool

    def counts(self, threshold: float) -> Counts:
        available = {claim for claim, value in self.confidence.items() if value >= threshold}
        wrong, right = len(available & self.false), 0
        for claims in self.answers:
            if found := next((claim for claim in claims if claim in available), None):
                right += 1
                if self.one_fact_a_claim:
                    available.remove(found)
        return Counts(right, wrong, len(self.answers) - right)


class FactScores:
    """Asserted facts set against gold. What the gold does not judge counts neither way."""

    def __init__(
        self,
        facts: Iterable[FactLine],
        gold: Sequence[Labels],
        relations: Iterable[Relation],
        *,
        strict: bool = False,
    ) -> None:
        """A filler is right if it overlaps the gold's; if `strict`, only if it is the same span."""
        stated: dict[tuple[str, str], list[FactLine]] = {
            (labels.id, name): [] for labels in gold for name in labels.judged
        }
        self.unjudged = 0  # facts in a document or a relation that the gold leaves out
        for fact in facts:
            if (fact.document, fact.relation) not in stated:
                self.unjudged += 1
            elif fact.factuality == "asserted":
                stated[fact.document, fact.relation].append(fact)
        self._cases = [
            _case(relation, labels, stated[labels.id, relation.name], eq if strict else _overlaps)
            for relation in relations
            for labels in gold
            if relation.name in labels.judged
        ]

    def by_relation(self, threshold: float = 0.0) -> dict[str, Counts]:
        """Return the counts of each judged relation, for facts at or above the threshold."""
        counts: dict[str, Counts] = defaultdict(Counts)
        for case in self._cases:
            counts[case.relation] += case.counts(threshold)
        return dict(counts)

    def overall(self, threshold: float = 0.0) -> Counts:
        return total(self.by_relation(threshold).values())

    def curve(self, relation: str | None = None) -> dict[float, Counts]:
        """Return the counts at every hundredth of confidence, for one relation or for all."""
        changes = [Counts()] * (len(THRESHOLDS) + 1)
        for case in self._cases:
            if relation not in (None, case.relation):
                continue
            before = Counts()
            for step in sorted(
                {0, *(bisect_right(THRESHOLDS, c) for c in case.confidence.values())}
            ):
                if step < len(THRESHOLDS):
                    now = case.counts(THRESHOLDS[step])
                    changes[step] += now - before
                    before = now
        return dict(zip(THRESHOLDS, itertools.accumulate(changes), strict=False))

    def calibration(self) -> list[Bin]:
        """Return, for each tenth of confidence that has claims, the share that is right."""
        judged: dict[int, list[tuple[float, bool]]] = defaultdict(list)
        for case in self._cases:
            for claim in case.true | case.false:
                confidence = case.confidence[claim]
                judged[min(int(confidence * BINS), BINS - 1)].append(
                    (confidence, claim in case.true)
                )
        bins = []
        for place, claims in sorted(judged.items()):
            confidence, right = (sum(column) / len(claims) for column in zip(*claims, strict=True))
            bins.append(Bin(place / BINS, (place + 1) / BINS, len(claims), confidence, right))
        return bins


def recall_at_precision(curve: dict[float, Counts], precision: float = 0.9) -> float:
    """Return the best recall among the thresholds that reach a precision; 0 if none does."""
    return max((each.recall for each in curve.values() if each.precision >= precision), default=0.0)


def best_threshold(curve: dict[float, Counts]) -> float:
    """Return the threshold with the best F1; of equals, the lowest."""
    return max(curve, key=lambda threshold: curve[threshold].f1)


def fact_line(fact: Fact) -> FactLine:
    """Return what scoring would read from the fact's line in a file."""
    args = {
        role: ArgumentSpan((arg.start, arg.end), arg.mentions, arg.entity is not None)
        for role, arg in fact.args.items()
    }
    return FactLine(fact.relation, fact.document, args, fact.confidence, fact.factuality)


def _case(relation: Relation, labels: Labels, facts: list[FactLine], fits: Fits) -> _Case:
    confidence: dict[Claim, float] = {}
    for fact in facts:
        for claim in _claims(fact, relation, labels.level):
            confidence[claim] = max(fact.confidence, confidence.get(claim, 0.0))
    claims = sorted(confidence)
    answers, true = [], set()
    for gold in labels.facts:
        if gold.relation == relation.name:
            wanted = [gold.args[role] for role in relation.roles]
            stating = [claim for claim in claims if _states(claim, wanted, fits)]
            true.update(stating)
            if not gold.optional:
                answers.append(stating)
    false = confidence.keys() - true
    if labels.only:
        pair = [(span,) for span in labels.only]
        false = {c for c in false if any(_states(c, o, _overlaps) for o in (pair, pair[::-1]))}
    return _Case(relation.name, confidence, answers, true, false, labels.level == "entity")


def _claims(fact: FactLine, relation: Relation, level: str) -> Iterator[Claim]:
    fillers = [fact.args[role] for role in relation.roles]
    for order in (fillers, fillers[::-1]) if relation.symmetric else (fillers,):
        if level == "mention":
            choices = ([(span,) for span in {each.span, *each.mentions}] for each in order)
            yield from itertools.product(*choices)
        elif all(each.resolved for each in order):
            # Only its own span and the name it resolves to: more spans would reward guessing.
            yield tuple(tuple(sorted({each.span, *each.mentions[:1]})) for each in order)


def _states(claim: Claim, wanted: Sequence[Sequence[Span]], fits: Fits) -> bool:
    return all(
        any(fits(span, gold) for span in spans for gold in golds)
        for spans, golds in zip(claim, wanted, strict=False)
    )


def _overlaps(span: Span, gold: Span) -> bool:
    return span[0] < gold[1] and gold[0] < span[1] and span[1] - span[0] <= LONGEST_NAME
