"""Teach one relation: choose questions, weigh every kind of evidence, and fit the student."""

import heapq
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
from scipy.special import expit

from relgraph.learning import priors
from relgraph.learning.cases import Case
from relgraph.learning.distant_supervision import SeedEvidence
from relgraph.learning.kind_classifier import KindClassifier
from relgraph.learning.role_links import learn_links
from relgraph.learning.student import Student
from relgraph.learning.teacher import Teacher
from relgraph.learning.word_similarity import FAR, WordSimilarity
from relgraph.records import THING, Relation
from relgraph.rules.cue import Cue, Feature
from relgraph.rules.pattern import Item, Pattern
from relgraph.rules.ruleset import BELIEVED

ROUNDS = 6

_ENTAILS = 0.8
_VAGUE_SHARE = 0.35  # of the questions, for cases that no word recommends
_VAGUE_TRIALS = 40
_DRY = 0.02  # a round with no more yeses than this share is the last
_OPINIONS = np.array([0.24, 0.37, 0.28])  # weights of the teacher's three answers
_KNOWN_LEAN, _NEAR_LEAN = 1.5, 3.0  # added to its answer for a known rule, and a near word
_VAGUE_LEAN, _THINGS_LEAN = 1.2, -1.0  # between any two nouns, the models trust a verb too much
_TYPED_LEAN = 0.7  # a no may be about a learned type, which is weighed apart
_USUAL_NEARNESS = 0.52
_KIND_LEAN = 3.0  # the models overlook most what only this relation rules out
_TRUST = 3.5  # in an answer or a label, against the priors
_BESIDE_LABELS = 0.4  # trust in the teacher and seeds, once there are enough labels
_ENOUGH_LABELS = 50
_KNOWN_RULE = 1.5  # log-odds that a rule starts with if it was judged to mean the relation
_KNOWN_CASE = 2.0  # and that a sentence which fits such a rule is true
_SEED_TRUST = 0.5  # beside a teacher
_FEWEST_SEEDS = 4  # with fewer to go by, the teacher's word on like patterns is the better guide
_NEARNESS = 5.0  # log-odds for a word as near the relation's sentence as can be
_APTNESS = 4.0  # and for a filler that is called by its role's own name


class ActiveLearner:
    def __init__(
        self,
        relation: Relation,
        cases: Sequence[Case],
        shares: Sequence[float],
        askable: int,
        known: dict[Pattern, float],
        teacher: Teacher | None,
    ) -> None:
        """`known` holds the confidence of rules that were judged before any text was seen."""
        self.relation, self.cases, self.teacher, self.known = relation, cases, teacher, known
        self.shares = np.array(shares)
        self.asserted = np.array([case.asserted for case in cases], bool)
        self._askable = self.asserted & (np.arange(len(cases)) < askable)
        self._expected = priors.relation_priors(relation, base=next(iter(known), None))
        cues = Counter(cue for case in cases for cue in case.cues)
        self._expected |= priors.detour_priors(relation, known, cues)
        self._expected |= priors.state_priors(relation, known, cues)
        self.labels = np.array([np.nan if case.label is None else case.label for case in cases])
        self._has_enough_labels = (~np.isnan(self.labels)).sum() >= _ENOUGH_LABELS
        self.heard = np.full((len(cases), 3), np.nan)
        self._is_vague = np.array([case.is_vague for case in cases], bool)
        self._seeds = SeedEvidence(cases, self.shares)
        self._is_known = np.array(
            [any(known.get(p, 0) > 0.5 for p in case.patterns) for case in cases], bool
        )
        self.similarity = WordSimilarity(relation, cases[:askable], teacher)
        self._leanings = np.array(list(map(self._leaning, cases))) + _KNOWN_LEAN * self._is_known
        self.kinds = KindClassifier(relation, cases, self.similarity.aptness)
        self._type_shares = np.ones(len(cases))
        self.links: dict[Cue, float] = {}  # the weights of the optional roles
        self.student: Student[Feature] = Student(
            [case.features for case in cases], self._prior, self.similarity.directions
        )

    @property
    def asked(self) -> np.ndarray:
        return ~np.isnan(self.heard[:, 0])

    def expected(self, cue: Cue) -> float:
        """The weight that the relation's wording suggests for a cue."""
        return self._expected.get(cue, 0.0)

    def _leaning(self, case: Case) -> float:
        """Log-odds that the models overlook. They err most where no word is near the relation's."""
        doubts = sum(
            priors.oversight(cue) + _KIND_LEAN * min(self._expected.get(cue, 0.0), 0.0)
            for cue in case.cues
        )
        if case.is_vague:
            return doubts + _VAGUE_LEAN
        doubts += _THINGS_LEAN * (THING in self.relation.roles.values())
        doubts += _TYPED_LEAN * (
            not self.relation.types.keys().isdisjoint(self.relation.roles.values())
        )
        if not self.similarity.nearness:
            return doubts
        nearness = max(self.similarity.nearness.get(cue, 0.0) for cue in case.cues)
        return doubts + _NEAR_LEAN * (nearness - _USUAL_NEARNESS)

    def _prior(self, feature: Feature) -> tuple[float, float]:
        mean, spread = priors.prior(feature)
        if not isinstance(feature, Cue):
            return mean + _KNOWN_RULE * self.known.get(feature, 0.0), spread
        mean += _NEARNESS * max(0.0, self.similarity.nearness.get(feature, 0.0) - FAR)
        mean += _APTNESS * max(0.0, self.similarity.aptness.get(feature, 0.0) - FAR)
        return mean + self._expected.get(feature, 0.0), spread

    def run(self, budget: int, advance: Callable[[float], None]) -> None:
        """Ask about up to `budget` sentences, and fit the student."""
        sure = (p for p, value in self.known.items() if value > BELIEVED and p.is_exact)
        self.kinds.learn_types(sure)
        self._type_shares = self.kinds.shares
        if self.teacher and self.relation.says:
            wording = self.teacher.second_wording(self.relation)
            for done in range(ROUNDS):
                count = budget * (done + 1) // ROUNDS - budget * done // ROUNDS
                chosen = self._choose_vague(int(count * self._vague_share()))
                others = np.ones(len(self.cases), bool)
                others[chosen] = False
                chosen += self._choose(count - len(chosen), others)
                cases = [self.cases[row] for row in chosen]
                self.heard[chosen] = self.teacher.hear(self.relation, wording, cases)
                self.student.fit(expit(self._heard_odds()), self.asked * _TRUST)
                is_dry = done > 0 and (self._heard_odds()[chosen] > 0).sum() <= _DRY * len(chosen)
                advance((ROUNDS - done if is_dry else 1) / ROUNDS)
                if is_dry:
                    break
        else:
            advance(1)
        teacher = self.teacher if self.relation.says else None
        if teacher and not self._has_enough_labels:
            self.kinds.learn(teacher, self.student.predict() * self._askable, budget)
        self.student.fit(*self.evidence())
        if teacher and self.relation.optional:
            confidence = self.student.predict() * self.kinds.shares * self._askable
            self.links = learn_links(self.relation, self.cases, confidence, teacher, budget)

    def _vague_share(self) -> float:
        """Questions about vague cases go on only while some of them get a yes."""
        odds = self._heard_odds()[self.asked & self._is_vague]
        return _VAGUE_SHARE * (len(odds) < _VAGUE_TRIALS or (odds > 0).mean() > 2 * _DRY)

    def rules_that_entail(self, patterns: Sequence[Pattern]) -> set[Pattern]:
        """Ask whether each rule, as a sentence about made-up names, means the relation."""
        if not (self.teacher and self.relation.says and patterns):
            return set()
        answers = self.teacher.judge_patterns(self.relation, patterns)
        return {p for p, answer in zip(patterns, answers, strict=True) if answer >= _ENTAILS}

    def _heard_odds(self) -> np.ndarray:
        """The log-odds of each case that was asked about. The models are too sure of themselves."""
        return np.nan_to_num(self.heard) @ _OPINIONS + self._leanings

    def _choose_vague(self, count: int) -> list[int]:
        """Draw them by how common they are in the corpus, since no word says which are likely."""
        rows = np.flatnonzero(self._askable & ~self.asked & self._is_vague)
        if not (count and len(rows)):
            return []
        odds = self.shares[rows] * self.student.predict()[rows].clip(0.05, 0.5) ** 0.5
        chance = np.random.default_rng(int(self.asked.sum()))
        return chance.choice(rows, min(count, len(rows)), False, odds / odds.sum()).tolist()

    def _choose(self, count: int, among: np.ndarray) -> list[int]:
        """The likely cases whose pattern and words have been asked about least."""
        confidence = self.student.predict()
        is_open = self._askable & ~self.asked & among
        promise = np.minimum(confidence, 0.6) * (1.05 - confidence) ** 0.3 * is_open
        promise *= self._type_shares
        shortlist = np.argsort(-promise, kind="stable")[: 40 * count]
        shortlist = shortlist[promise[shortlist] > 0.002]
        topics = {
            row: _topics(self.cases[row]) for row in [*shortlist, *np.flatnonzero(self.asked)]
        }
        covered = Counter(topic for row in np.flatnonzero(self.asked) for topic in topics[row])
        sizes = Counter(topics[row][0] for row in shortlist)

        def worth(row: int) -> float:
            pattern, words, sentence = topics[row]
            novelty = (
                (1 + covered[pattern])
                * (1 + covered[words]) ** 0.3
                * (1 + covered[sentence]) ** 0.5
            )
            return promise[row] * sizes[pattern] ** 0.75 / novelty

        chosen: list[int] = []
        queue = [(-worth(row), row) for row in shortlist]
        heapq.heapify(queue)
        while queue and len(chosen) < count:
            stale, row = heapq.heappop(queue)
            if -stale > worth(row):  # something like it was chosen meanwhile
                heapq.heappush(queue, (-worth(row), row))
            else:
                chosen.append(row)
                covered.update(topics[row])
        return chosen

    def evidence(self) -> tuple[np.ndarray, np.ndarray]:
        """Each case's probability of being true by what is known of it, and the trust in that."""
        asked = self.asked
        odds = np.where(self._is_known, _KNOWN_CASE, -np.inf) + self._leanings
        odds[asked] = self._heard_odds()[asked]
        coverage = self._seeds.coverage((odds > 0) & (self._is_known | asked))
        targets, trust = self._seeds.estimates(coverage, _FEWEST_SEEDS if self.teacher else 0)
        if self.teacher:
            trust *= _SEED_TRUST
        told = asked if self.teacher else self._is_known
        targets[told], trust[told] = expit(odds + self._seeds.shifts(coverage))[told], 1.0
        labelled = ~np.isnan(self.labels)
        if self._has_enough_labels:
            trust *= _BESIDE_LABELS
        targets[labelled], trust[labelled] = self.labels[labelled], 1.0
        return targets, _TRUST * trust * self.asserted


def _topics(case: Case) -> tuple[object, tuple[Item, ...], tuple[str, str]]:
    pattern = case.patterns[0].without_details()
    words = tuple(item for item in pattern.all_items if item.pos)
    return (pattern, case.group[1]), words, (case.source.document, case.source.sentence)
