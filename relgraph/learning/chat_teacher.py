"""A chat model as the teacher. It reads well, so it is asked once and taken at its word."""

from collections.abc import Sequence

import numpy as np

from relgraph.learning.cases import Case
from relgraph.learning.claims import claim, passage_of, wordings
from relgraph.learning.kind_classifier import SHARE_OF_BUDGET
from relgraph.learning.role_nouns import checked_noun
from relgraph.learning.teacher import Teacher, log_odds
from relgraph.progress import Progress
from relgraph.records import Relation
from relgraph.resources.chat import TOKENS_PER_CASE, ChatModel, server_address
from relgraph.resources.neural import Answers

_RULES_ASKED = 100  # about so many a relation, besides the sentences


class ChatTeacher(Teacher):
    overlooks = False
    margins = 40, 40

    def __init__(self, answers: Answers | None, model: str) -> None:
        self._chat = ChatModel(model, answers)
        super().__init__(answers, self._chat)

    def announce(self, relations: Sequence[Relation], budget: int, progress: Progress) -> None:
        cases = sum(_most_questions(relation, budget) for relation in relations)
        progress.note(
            f"Sentences of your text will be sent to {server_address()}, for {self._chat.name} to "
            f"judge: up to about {round(cases * TOKENS_PER_CASE, -3):,} tokens, less what it has "
            "answered before."
        )

    def report(self, progress: Progress) -> None:
        if lost := len(self._chat.unanswered):
            progress.note(
                f"{self._chat.name} gave no usable answer to {lost:,} questions. They count "
                "neither way, and `relgraph induce` asks them again."
            )

    def second_wording(self, relation: Relation) -> str | None:
        return None

    def hear(self, relation: Relation, wording: str | None, cases: Sequence[Case]) -> np.ndarray:
        passages = [passage_of(relation, case, self.margins) for case in cases]
        odds = np.full(len(cases), -np.inf)
        for says in wordings(relation):
            rows = np.flatnonzero(~(odds > 0)).tolist()
            asked = [(passages[r].text, claim(says, relation, cases[r], passages[r])) for r in rows]
            said = log_odds(self._chat.probabilities(asked))
            # A yes to any sentence is enough. A no needs an answer to each.
            odds[rows] = np.where(said > 0, said, np.maximum(odds[rows], said))
        return np.repeat(odds[:, None], 3, axis=1)


def _most_questions(relation: Relation, budget: int) -> int:
    roles = sum(bool(checked_noun(relation, role)) for role in relation.roles)
    about_roles = round((roles + len(relation.optional)) * SHARE_OF_BUDGET * budget)
    return (budget + _RULES_ASKED) * len(wordings(relation)) + about_roles
