"""Put questions about sentences and rules to the neural models, and weigh what they say."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
from scipy.special import expit, logit

from relgraph.neural import Answers, EntailmentModel, QuestionModel, WordModel
from relgraph.records import Relation
from relgraph.rules.typed import fill, stand_in, stand_ins
from relgraph.rules.wording import pattern_text
from relgraph.teaching.cases import Case
from relgraph.text.nouns import noun_classes
from relgraph.text.words import PRONOUNS

ENTAILMENT_MODEL = "MoritzLaurer/deberta-v3-base-zeroshot-v2.0"
QUESTION_MODEL = "deepset/tinyroberta-squad2"
WORD_MODEL = "sentence-transformers/all-MiniLM-L6-v2"

_WORDS_BEFORE, _WORDS_AFTER = 8, 6  # kept around the arguments: time grows with length
_SECOND_OPINION = 0.3  # under this, entailment's "no" stands
_QUESTION_WORDS = {"PERSON": "who", "ORG": "what organization"}


class Teacher:
    def __init__(self, answers: Answers | None) -> None:
        self._entailment = EntailmentModel(ENTAILMENT_MODEL, answers)
        self._questions = QuestionModel(QUESTION_MODEL, answers)
        self._words = WordModel(WORD_MODEL, answers)

    def directions(self, phrases: Iterable[str]) -> dict[str, np.ndarray]:
        """A unit vector for each phrase: near ones have a large dot product."""
        unique = sorted(set(phrases))
        vectors = [np.frombuffer(one, np.int8).astype(float) for one in self._words.vectors(unique)]
        return {text: v / np.linalg.norm(v) for text, v in zip(unique, vectors, strict=True)}

    def judge_patterns(self, relation: Relation, patterns: Sequence[str]) -> np.ndarray:
        """How likely each rule, as a sentence about made-up names, is to mean the relation."""
        names = stand_ins(relation)
        claim = _sentence(fill(relation.says[0], names))
        premises = [_sentence(fill(pattern_text(p, relation), names)) for p in patterns]
        answers = self._entailment.probabilities([(premise, claim) for premise in premises])
        return expit(0.45 * _log_odds(answers) - 0.3)

    def hear(self, relation: Relation, cases: Sequence[Case]) -> np.ndarray:
        """For each case: the entailment model's answer, and that of a question for each role."""
        passages = [_passage(relation, case) for case in cases]
        claims = [(text, _claim(relation, names)) for text, names in passages]
        heard = np.full((len(cases), 3), np.nan)
        heard[:, 0] = self._entailment.probabilities(claims)
        doubted = np.flatnonzero(heard[:, 0] > _SECOND_OPINION)
        asked = [(row, role) for row in doubted for role in list(relation.roles)[:2]]
        questions = [
            (_question(relation, passages[row][1], role), passages[row][0]) for row, role in asked
        ]
        found = []
        for (row, role), answers in zip(asked, self._questions.answer(questions), strict=True):
            text, names = passages[row]
            spans = [m.span() for m in re.finditer(re.escape(names[role]), text)]
            found.append(
                sum(p for a, b, p in answers if any(a < end and start < b for start, end in spans))
            )
        heard[doubted, 1:] = np.reshape(found, (-1, 2))
        return heard


def _log_odds(probabilities: Sequence[float] | np.ndarray) -> np.ndarray:
    return logit(np.clip(probabilities, 0.001, 0.999))


def weigh(heard: np.ndarray) -> np.ndarray:
    """The log-odds that a case is true, by the models alone. Both are far too sure of themselves."""
    answered = _log_odds(np.nan_to_num(heard[:, 1:], nan=0.02)).mean(axis=1)
    return 0.45 * _log_odds(heard[:, 0]) + 0.25 * answered


def _sentence(text: str) -> str:
    text = re.sub(r"<(\w+)>", lambda kind: stand_in(kind[1], -1), text).rstrip(".")
    return f"{text[0].upper()}{text[1:]}."


def _kind(relation: Relation, role: str) -> str:
    """What a role of type ANY holds, where its name says so: "film", "product", "prize"."""
    noun = role.lower().replace("_", " ").strip("0123456789 ")
    is_noun = noun.rpartition(" ")[2] in noun_classes()
    return noun if relation.roles.get(role) == "ANY" and is_noun and len(noun) > 2 else ""


def _claim(relation: Relation, names: dict[str, str]) -> str:
    # Told that Kuwait is a film, the model sees that Bin Sabah did not act in it.
    says = relation.says[0]
    is_plain = {
        role: re.search(
            rf"(?i)\b(?:the|an?) (?:\w+ )?\{{{role}\}}|^\{{{role}\}} (?:is|was) an? ", says
        )
        for role in names
    }
    kinds = {role: "" if is_plain[role] else _kind(relation, role) for role in names}
    described = {
        role: f"the {kinds[role]} {name}" if kinds[role] else name for role, name in names.items()
    }
    return _sentence(fill(says, described))


def _question(relation: Relation, names: dict[str, str], role: str) -> str:
    kind = relation.roles[role]
    noun = _kind(relation, role) if kind == "ANY" else kind.lower()
    word = _QUESTION_WORDS.get(kind, f"what {noun}".strip())
    return _sentence(fill(relation.says[0], names | {role: word}))[:-1] + "?"


def _passage(relation: Relation, case: Case) -> tuple[str, dict[str, str]]:
    """The part of a sentence around its arguments, with names for pronouns; and those names."""
    text = case.source.sentence
    names = stand_ins(relation)
    arguments = sorted(zip(case.spans, case.names, case.owners, relation.roles, strict=False))
    pieces = [" ".join(text[: arguments[0][0][0]].split(" ")[-_WORDS_BEFORE - 1 :])]
    for index, ((start, end), name, owns, role) in enumerate(arguments):
        shown = " ".join(text[start:end].split())
        lower = shown.lower()
        if (lower in PRONOUNS and shown != "US") or (
            lower[:4] in ("the ", "this") and name != shown
        ):
            names[role] = name or names[role]
            pieces.append(names[role] + "'s" * owns)
        else:
            names[role] = shown
            pieces.append(shown)
        if index + 1 < len(arguments):
            pieces.append(text[end : arguments[index + 1][0][0]])
        else:
            pieces.append(" ".join(text[end:].split(" ")[: _WORDS_AFTER + 1]))
    return " ".join("".join(pieces).split()), names
