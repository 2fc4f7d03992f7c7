"""Put questions about sentences and rules to the neural models, and weigh what they say."""

import re
from collections.abc import Iterable, Sequence
from typing import Protocol

import numpy as np
from scipy.special import expit, logit

from relgraph.learning.cases import Case, CaseOption
from relgraph.learning.claims import (
    Passage,
    as_sentence,
    claim,
    passage_of,
    question_for,
    timeless,
    with_only,
    wordings,
)
from relgraph.learning.supervision import touch
from relgraph.progress import Progress
from relgraph.records import Relation
from relgraph.resources.models import ENTAILMENT_MODEL, QUESTION_MODEL, WORD_MODEL
from relgraph.resources.neural import Answers, EntailmentModel, Pair, QuestionModel, WordModel
from relgraph.resources.optional_imports import inflections
from relgraph.rules.pattern import Pattern, flip
from relgraph.rules.typed import fill, stand_ins
from relgraph.rules.wording import indefinite, pattern_sentence
from relgraph.text.english.nouns import noun_classes
from relgraph.text.english.words import FUNCTION_WORDS

# How far a yes to the reversed claim counts against a case, and against one with only its nouns.
_BOTH_WAYS, _BOTH_WAYS_IF_VAGUE = 0.4, 0.8
_AGREEMENT = 0.8
_CLEAR_NO, _CLEAR_YES = -3.0, 4.5  # log-odds


class Judge(Protocol):
    def probabilities(self, pairs: Sequence[Pair]) -> list[float]:
        """How likely each premise is to entail its hypothesis; NaN for no answer."""


class Teacher:
    overlooks = True  # near misses, so that its answers need correcting by a case's cues
    margins = 8, 6  # words that it reads before and after the fillers: time grows with length

    def __init__(self, answers: Answers | None, entailment: Judge | None = None) -> None:
        self._entailment = entailment or EntailmentModel(ENTAILMENT_MODEL, answers)
        self._questions = QuestionModel(QUESTION_MODEL, answers)
        self._words = WordModel(WORD_MODEL, answers)

    def announce(self, relations: Sequence[Relation], budget: int, progress: Progress) -> None:
        """Tell the user what they should know before the first question."""

    def report(self, progress: Progress) -> None:
        """And after the last."""

    def directions(self, phrases: Iterable[str]) -> dict[str, np.ndarray]:
        """A unit vector for each phrase: near ones have a large dot product."""
        return self._words.directions(phrases)

    def judge_patterns(self, relation: Relation, patterns: Sequence[Pattern]) -> np.ndarray:
        """How likely each rule, as a sentence about made-up names, is to mean the relation."""
        names = stand_ins(relation)
        claims = [
            as_sentence(fill(timeless(with_only(s, relation)), names)) for s in wordings(relation)
        ]
        premises = [as_sentence(fill(pattern_sentence(p, relation), names)) for p in patterns]
        answers = [self._entailment.probabilities([(p, c) for p in premises]) for c in claims]
        return expit(0.45 * log_odds(np.max(answers, axis=0)) - 0.3)

    def second_wording(self, relation: Relation) -> str | None:
        """A sentence made of the relation's name, if it agrees with the relation's own sentence.

        A model that finds any village "based in" its county balks at calling that its
        "headquarters", so two wordings together judge better than one.
        """
        names = stand_ins(relation)
        said = as_sentence(fill(with_only(relation.says[0], relation), names))
        for wording in _name_wordings(relation):
            named = as_sentence(fill(wording, names))
            if max(self._entailment.probabilities([(named, said), (said, named)])) > _AGREEMENT:
                return wording
        return None

    def hear(self, relation: Relation, wording: str | None, cases: Sequence[Case]) -> np.ndarray:
        """For each case, the log-odds by `says`, by the second wording, and by questions.

        Each further opinion is sought only where it could change the verdict.
        """
        passages = [passage_of(relation, case, self.margins) for case in cases]

        def entails(says: str, rows: Iterable[int]) -> np.ndarray:
            claims = [
                (passages[r].text, claim(says, relation, cases[r], passages[r])) for r in rows
            ]
            return log_odds(self._entailment.probabilities(claims))

        sentences = wordings(relation)
        by_says = np.full((len(cases), len(sentences)), -np.inf)
        for number, says in enumerate(sentences):
            open_rows = np.flatnonzero(by_says.max(axis=1) < _CLEAR_YES)
            by_says[open_rows, number] = entails(timeless(says), open_rows)
        best, heard = by_says.argmax(axis=1), np.zeros((len(cases), 3))
        heard[:, 0] = heard[:, 1] = by_says.max(axis=1)
        if wording:  # it agrees with the first sentence, and has no say about the others
            possible = np.flatnonzero((heard[:, 0] > _CLEAR_NO) & (best == 0))
            heard[possible, 1] = entails(wording, possible)
        for number, says in enumerate(sentences):
            if backwards := self._backwards(relation, says):
                rows = np.flatnonzero((heard[:, 0] > 0) & (best == number))
                excess = (entails(timeless(backwards), rows) - _CLEAR_NO).clip(min=0)
                is_vague = np.array([case.is_vague for case in cases], bool)[rows]
                excess *= np.where(is_vague, _BOTH_WAYS_IF_VAGUE, _BOTH_WAYS)
                heard[rows, :2] -= excess[:, None]
        mean = heard[:, :2].mean(axis=1)
        heard[:, 2] = np.where(mean > 0, 1.5, -3.0)  # what questions say of clear cases
        unclear = np.flatnonzero((mean > -1) & (mean < _CLEAR_YES))
        asked = [(sentences[best[row]], passages[row]) for row in unclear]
        heard[unclear, 2] = self._question_odds(relation, asked)
        return heard

    def _backwards(self, relation: Relation, says: str) -> str | None:
        """A sentence with its first two roles exchanged, if it then says something else.

        A model that finds the lid a part of the box, and the box a part of the lid, has only seen
        that the two belong together.
        """
        (first, kind), (second, other_kind), *_ = relation.roles.items()
        if relation.symmetric or kind != other_kind:
            return None
        turned, names = (
            fill(says, {first: f"{{{second}}}", second: f"{{{first}}}"}),
            stand_ins(relation),
        )
        premise, hypothesis = (
            as_sentence(fill(with_only(s, relation), names)) for s in (says, turned)
        )
        return turned if self._entailment.probabilities([(premise, hypothesis)])[0] < 0.5 else None

    def judge_kinds(
        self, relation: Relation, role: str, noun: str, cases: Sequence[Case]
    ) -> np.ndarray:
        """For each case, the log-odds that what fills a role is a `noun`."""
        passages = [passage_of(relation, case, self.margins) for case in cases]
        claims = [(each.text, f"{each.names[role]} is {indefinite(noun)}.") for each in passages]
        return log_odds(self._entailment.probabilities(claims))

    def judge_options(
        self, relation: Relation, options: Sequence[tuple[Case, CaseOption]]
    ) -> np.ndarray:
        """The log-odds that each case holds with an optional role filled so."""
        claims = []
        for case, option in options:
            says = max(relation.says, key=lambda sentence: f"{{{option.role}}}" in sentence)
            passage = passage_of(relation, case, self.margins, option)
            claims.append((passage.text, claim(timeless(says), relation, case, passage)))
        return log_odds(self._entailment.probabilities(claims))

    def _question_odds(self, relation: Relation, cases: list[tuple[str, Passage]]) -> np.ndarray:
        """Ask for each of the first two roles in turn, and see if the answer is its filler."""
        asked = [
            (says, *passage, role) for says, passage in cases for role in [*relation.roles][:2]
        ]
        questions = [
            (question_for(s, relation, names, role), text) for s, text, names, role in asked
        ]
        found = []
        for (_, text, names, role), answers in zip(
            asked, self._questions.answer(questions), strict=True
        ):
            spans = [place.span() for place in re.finditer(re.escape(names[role]), text)]
            found.append(sum(p for start, end, p in answers if touch([(start, end)], spans)))
        return log_odds(found).reshape(-1, 2).mean(axis=1)


def can_judge_wording(pattern: Pattern) -> bool:
    """The teacher takes any two who do a thing together for a couple, so it cannot judge those."""
    return pattern.is_exact and bool(pattern.words) and pattern.steps[0] != flip(pattern.steps[-1])


def log_odds(probabilities: Sequence[float] | np.ndarray) -> np.ndarray:
    return logit(np.clip(probabilities, 0.001, 0.999))


def _name_wordings(relation: Relation) -> list[str]:
    """Sentences such as "The place of birth of {a} is {b}" and "{a} is educated at {b}"."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", relation.name).lower().split()
    is_linking = bool(words) and words[-1] in FUNCTION_WORDS
    if len(relation.roles) > 2 or not all(map(str.isalpha, words)):
        return []
    if not is_linking and len(words) == 1 and _is_event(words[0]):
        return []  # "The acquired of {a}" says nothing
    name = " ".join(words)
    if is_linking:
        template = f"{{0}} is {'the ' * (words[-1] == 'of')}{name} {{1}}"
    else:
        template = f"The {name} of {{0}} is {{1}}"
    first, second = (f"{{{role}}}" for role in relation.roles)
    return [template.format(first, second), template.format(second, first)]


def _is_event(word: str) -> bool:
    parts = inflections().getAllLemmas(word)
    return noun_classes().get(word) == "event" or ("VERB" in parts and "NOUN" not in parts)
