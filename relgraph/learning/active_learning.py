"""Teach one relation: choose questions, weigh every kind of evidence, and fit the student."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
from scipy.special import expit

from relgraph.learning import priors, survey
from relgraph.learning.cases import Case
from relgraph.learning.constants import Constants, Traits, weighed
from relgraph.learning.distant_supervision import SeedEvidence
from relgraph.learning.kind_classifier import KindClassifier
from relgraph.learning.role_links import learn_links
from relgraph.learning.student import Student
from relgraph.learning.teacher import Teacher
from relgraph.learning.verdicts import verdict_evidence
from relgraph.learning.word_similarity import FAR, WordSimilarity
from relgraph.records import THING, Relation
from relgraph.rules.cue import Cue, Feature, Symbol
from relgraph.rules.pattern import Pattern
from relgraph.rules.ruleset import BELIEVED

ROUNDS = 6

_LONGEST_ROUND = 200  # questions
_SHORTLIST = 1000  # cases that a round chooses among
_REMEMBERED = 1500  # answers that it allows for
_SETTLED = 0.002  # a case with less doubt is not worth a question
_ENTAILS = 0.8
_VAGUE_SHARE, _VAGUE_TRIALS = 0.35, 40
_SURVEYED_SHARE = 0.4  # of the budget: so many rules are asked about by their wording alone
_DRY, _DRY_SPELL = 0.02, 60  # the questions end if no more than this share of so many got a yes
_OPINIONS = ("says", "second_wording", "questions")  # the teacher's three answers
_UNSEEN = (Symbol.RESOLVED, Symbol.UNRESOLVED)  # the teacher is shown a name for a pronoun
_USUAL_NEARNESS = 0.52
_BESIDE_LABELS = 0.4  # trust in the teacher and seeds, once there are enough labels
_ENOUGH_LABELS = 50
_KNOWN_CASE = 2.0  # and that a sentence which fits such a rule is true
_SEED_TRUST = 0.5  # beside a teacher
_FEWEST_SEEDS = 4  # with fewer to go by, the teacher's word on like patterns is the better guide


class ActiveLearner:
    def __init__(
        self,
        relation: Relation,
        cases: Sequence[Case],
        shares: Sequence[float],
        askable: int,
        known: dict[Pattern, float],
        teacher: Teacher | None,
        constants: Constants,
    ) -> None:
        """`known` holds the confidence of rules that were judged before any text was seen."""
        self.relation, self.cases, self.teacher, self.known = relation, cases, teacher, known
        self.constants, self._trust = constants, constants.trust["answer"]
        self.shares = np.array(shares)
        self.asserted = np.array([case.asserted for case in cases], bool)
        self._askable = self.asserted & (np.arange(len(cases)) < askable)
        self._expected = priors.relation_priors(relation, base=next(iter(known), None))
        cues = Counter(cue for case in cases for cue in case.cues)
        self._expected |= priors.detour_priors(relation, known, cues)
        self._expected |= priors.state_priors(relation, known, cues)
        self.labels = np.array([np.nan if case.label is None else case.label for case in cases])
        self.verdicts = np.array([case.verdict for case in cases], float)  # None becomes NaN
        self._has_enough_labels = (~np.isnan(self.labels)).sum() >= _ENOUGH_LABELS
        self.heard = np.full((len(cases), 3), np.nan)
        self._is_vague = np.array([case.is_vague for case in cases], bool)
        self._seeds = SeedEvidence(cases, self.shares)
        self._is_known = np.array(
            [any(known.get(p, 0) > 0.5 for p in case.patterns) for case in cases], bool
        )
        self.similarity = WordSimilarity(relation, cases[:askable], teacher)
        self.kinds = KindClassifier(relation, cases, self.similarity.aptness)
        self.links: dict[Cue, float] = {}  # the weights of the optional roles
        sharing = constants.spread["like_words"]
        directions = {cue: sharing * each for cue, each in self.similarity.directions.items()}
        self.student: Student[Feature] = Student(
            [case.features for case in cases], self._prior, directions
        )
        self._opinion_weights = np.array([constants.answer[name] for name in _OPINIONS])
        self._leanings = self._overlooked()

    @property
    def asked(self) -> np.ndarray:
        return ~np.isnan(self.heard[:, 0])

    def confidences(self) -> np.ndarray:
        return self.student.predict() * self.kinds.shares

    def traits(self, feature: Feature) -> Traits:
        traits = priors.general_traits(feature)
        if not isinstance(feature, Cue):
            return traits | {"known_rule": self.known.get(feature, 0.0)}
        if feature in self._expected:
            traits[self._expected[feature]] = 1.0
        traits["nearness"] = max(0.0, self.similarity.nearness.get(feature, 0.0) - FAR)
        traits["aptness"] = max(0.0, self.similarity.aptness.get(feature, 0.0) - FAR)
        return traits

    def case_traits(self, row: int) -> Traits:
        """What makes the models err on a whole case. They err most where no word is near."""
        case, relation, nearness = self.cases[row], self.relation, self.similarity.nearness
        traits = {"known_rule": float(self._is_known[row])}
        if case.is_vague:
            return traits | {"vague": 1.0}
        traits["between_things"] = THING in relation.roles.values()
        # A no may be about a learned type, which is weighed apart.
        traits["learned_type"] = not relation.types.keys().isdisjoint(relation.roles.values())
        if nearness:
            traits["nearness"] = max(nearness.get(cue, 0.0) for cue in case.cues) - _USUAL_NEARNESS
        return traits

    def opinions(self, row: int) -> Traits:
        return dict(zip(_OPINIONS, self.heard[row].tolist(), strict=True))

    def expected(self, feature: Feature) -> float:
        """A feature's weight before any answer."""
        return weighed(self.traits(feature), self.constants.prior)

    def _prior(self, feature: Feature) -> tuple[float, float]:
        return self.expected(feature), self.constants.spread[priors.kind_of(feature)]

    def _overlooked(self) -> np.ndarray:
        """For each case, the log-odds to add to what the teacher says of it."""
        features, matrix = self.student.features, self.student.matrix
        oversights = np.array([weighed(self.traits(f), self.constants.oversight) for f in features])
        if self.teacher and not self.teacher.overlooks:
            return matrix @ (
                oversights * [isinstance(f, Cue) and f.symbol in _UNSEEN for f in features]
            )
        whole = map(self.case_traits, range(len(self.cases)))
        return matrix @ oversights + [weighed(each, self.constants.answer) for each in whole]

    def run(self, budget: int, advance: Callable[[float], None]) -> None:
        """Ask about up to `budget` sentences, and fit the student."""
        sure = (p for p, value in self.known.items() if value > BELIEVED and p.is_exact)
        self.kinds.learn_types(sure)
        teacher = self.teacher if self.relation.says else None
        if teacher:
            self._ask(teacher, budget, advance)
        else:
            advance(1)
        if teacher and not self._has_enough_labels:
            self.kinds.learn(teacher, self.student.predict() * self._askable, budget)
        self.student.fit(*self.evidence())
        # Verdicts come last: beside the teacher's hundreds of answers, a few would be outvoted.
        self.student.refine(*verdict_evidence(self.verdicts, self.student.predict(), self.asserted))
        if teacher and self.relation.optional:
            confidence = self.confidences() * self._askable
            self.links = learn_links(self.relation, self.cases, confidence, teacher, budget)

    def rules_that_entail(self, patterns: Sequence[Pattern]) -> set[Pattern]:
        """Ask whether each rule, as a sentence about made-up names, means the relation."""
        if not (self.teacher and self.relation.says and patterns):
            return set()
        answers = self.teacher.judge_patterns(self.relation, patterns)
        return {p for p, answer in zip(patterns, answers, strict=True) if answer >= _ENTAILS}

    def said_odds(self) -> np.ndarray:
        """The log-odds of each case that was asked about. The models are too sure of themselves."""
        return np.nan_to_num(self.heard) @ self._opinion_weights

    def _heard_odds(self) -> np.ndarray:
        return self.said_odds() + self._leanings

    def _ask(self, teacher: Teacher, budget: int, advance: Callable[[float], None]) -> None:
        wording = teacher.second_wording(self.relation)
        rounds, answered = max(ROUNDS, budget // _LONGEST_ROUND), list[int]()
        is_dry = is_surveyed = False
        for done in range(rounds):
            count = budget * (done + 1) // rounds - budget * done // rounds
            chosen = []
            if not is_surveyed and (is_dry or done >= rounds // 2):
                chosen, is_surveyed = self._choose_unread(teacher, budget, count), True
            if is_dry and not chosen:
                return advance((rounds - done) / rounds)
            chosen += self._choose_vague(count - len(chosen))
            chosen += self._choose(count - len(chosen), [*answered[-_REMEMBERED:], *chosen])
            cases = [self.cases[row] for row in chosen]
            self.heard[chosen] = teacher.hear(self.relation, wording, cases)
            self._askable[chosen] &= self.asked[chosen]  # one with no answer is not asked again
            answered += np.extract(self.asked[chosen], chosen).tolist()
            self.student.fit(expit(self._heard_odds()), self.asked * self._trust)
            advance(1 / rounds)
            latest = self._heard_odds()[answered[-max(count, _DRY_SPELL) :]]
            is_dry = len(answered) >= 2 * _DRY_SPELL and bool((latest > 0).mean() <= _DRY)
            if len(chosen) < count:
                return advance((rounds - done - 1) / rounds)

    def _choose_unread(self, teacher: Teacher, budget: int, count: int) -> list[int]:
        """Try some sentences of each common rule that only its wording recommends."""
        unread = survey.unread_rules(self.cases, self._askable, self.asked, self.confidences())
        commonest = [*unread][: int(budget * _SURVEYED_SHARE)]
        rules = survey.nominated(self.relation, commonest, teacher)
        if rules := rules[: count // survey.SENTENCES_A_RULE]:
            self._is_known[[row for rule in rules for row in unread[rule]]] = True
            self._leanings = self._overlooked()
        return [row for rule in rules for row in unread[rule][: survey.SENTENCES_A_RULE]]

    def _choose_vague(self, count: int) -> list[int]:
        """Spend some questions on common cases that no word recommends, while any get a yes."""
        odds = self._heard_odds()[self.asked & self._is_vague]
        rows = np.flatnonzero(self._askable & ~self.asked & self._is_vague)
        if not len(rows) or (len(odds) >= _VAGUE_TRIALS and (odds > 0).mean() <= 2 * _DRY):
            return []
        chances = self.shares[rows] * self.student.predict()[rows].clip(0.05, 0.5) ** 0.5
        count = min(int(count * _VAGUE_SHARE), len(rows))
        draw = np.random.default_rng(int(self.asked.sum()))
        return draw.choice(rows, count, False, chances / chances.sum()).tolist()

    def _choose(self, count: int, answered: list[int]) -> list[int]:
        """The cases whose answers would settle most about the doubtful ones."""
        confidence = self.student.predict()
        doubt = confidence * (1 - confidence) * self.kinds.shares * (self._askable & ~self.asked)
        doubt[answered] = 0
        rows = np.argsort(-doubt, kind="stable")[:_SHORTLIST]
        rows = rows[doubt[rows] > _SETTLED]
        known = np.array(answered, int)
        return self.student.most_informative(rows, doubt[rows], known, self._trust, count)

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
        return targets, self._trust * trust * self.asserted
