"""Put questions about sentences and rules to the neural models, and weigh what they say."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
from scipy.special import expit, logit

from relgraph.learning.cases import Case
from relgraph.learning.role_nouns import role_noun
from relgraph.learning.supervision import touch
from relgraph.records import Relation
from relgraph.resources.models import ENTAILMENT_MODEL, QUESTION_MODEL, WORD_MODEL
from relgraph.resources.neural import Answers, EntailmentModel, QuestionModel, WordModel
from relgraph.resources.optional_imports import inflections
from relgraph.rules.pattern import Pattern
from relgraph.rules.typed import fill, stand_in, stand_ins
from relgraph.rules.wording import indefinite, pattern_text
from relgraph.text.english.nouns import noun_classes
from relgraph.text.english.words import FUNCTION_WORDS, PRONOUNS
from relgraph.text.parsing import newswire

_WORDS_BEFORE, _WORDS_AFTER = 8, 6  # kept around the arguments: time grows with length
_MOST_WORDINGS = 3  # of `says`, that each sentence is judged by
_AGREEMENT = 0.8
_CLEAR_NO, _CLEAR_YES = -3.0, 4.5  # log-odds
_ASIDES = re.compile(r" ?\([^()]*\)|\[[^][]*\]|" + newswire.MARKS)
_NOUNS = {"PERSON": "person", "ORG": "organization", "PLACE": "place"}
_QUESTION_WORDS = {"PERSON": "who", "ORG": "what organization"}

Passage = tuple[str, dict[str, str]]  # a text, and the name in it for each role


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

    def judge_patterns(self, relation: Relation, patterns: Sequence[Pattern]) -> np.ndarray:
        """How likely each rule, as a sentence about made-up names, is to mean the relation."""
        names = stand_ins(relation)
        claim = _sentence(fill(_timeless(relation.says[0]), names))
        premises = [_sentence(fill(pattern_text(p, relation), names)) for p in patterns]
        answers = self._entailment.probabilities([(premise, claim) for premise in premises])
        return expit(0.45 * _log_odds(answers) - 0.3)

    def second_wording(self, relation: Relation) -> str | None:
        """A sentence made of the relation's name, if it agrees with the relation's own sentence.

        A model that finds any village "based in" its county balks at calling that its
        "headquarters", so two wordings together judge better than one.
        """
        names = stand_ins(relation)
        said = _sentence(fill(relation.says[0], names))
        for wording in _name_wordings(relation):
            named = _sentence(fill(wording, names))
            if max(self._entailment.probabilities([(named, said), (said, named)])) > _AGREEMENT:
                return wording
        return None

    def hear(self, relation: Relation, wording: str | None, cases: Sequence[Case]) -> np.ndarray:
        """For each case, the log-odds by `says`, by the second wording, and by questions.

        Each further opinion is sought only where it could change the verdict.
        """
        passages = [_passage(relation, case) for case in cases]

        def entails(says: str, rows: Iterable[int]) -> np.ndarray:
            claims = [
                (passages[row][0], _claim(says, relation, cases[row], passages[row][1]))
                for row in rows
            ]
            return _log_odds(self._entailment.probabilities(claims))

        heard = np.zeros((len(cases), 3))
        by_says = [
            entails(_timeless(says), range(len(cases))) for says in relation.says[:_MOST_WORDINGS]
        ]
        heard[:, 0] = heard[:, 1] = np.max(by_says, axis=0)
        if wording:
            possible = np.flatnonzero(heard[:, 0] > _CLEAR_NO)
            heard[possible, 1] = entails(wording, possible)
        mean = heard[:, :2].mean(axis=1)
        heard[:, 2] = np.where(mean > 0, 1.5, -3.0)  # what questions say of clear cases
        unclear = np.flatnonzero((mean > -1) & (mean < _CLEAR_YES))
        heard[unclear, 2] = self._question_odds(relation, [passages[row] for row in unclear])
        return heard

    def judge_kinds(
        self, relation: Relation, role: str, noun: str, cases: Sequence[Case]
    ) -> np.ndarray:
        """For each case, the log-odds that what fills a role is a `noun`."""
        passages = [_passage(relation, case) for case in cases]
        claims = [(text, f"{names[role]} is {indefinite(noun)}.") for text, names in passages]
        return _log_odds(self._entailment.probabilities(claims))

    def _question_odds(self, relation: Relation, passages: list[Passage]) -> np.ndarray:
        """Ask for each of the first two roles in turn, and see if the answer is its filler."""
        asked = [(text, names, role) for text, names in passages for role in [*relation.roles][:2]]
        questions = [(question_for(relation, names, role), text) for text, names, role in asked]
        found = []
        for (text, names, role), answers in zip(
            asked, self._questions.answer(questions), strict=True
        ):
            spans = [place.span() for place in re.finditer(re.escape(names[role]), text)]
            found.append(sum(p for start, end, p in answers if touch([(start, end)], spans)))
        return _log_odds(found).reshape(-1, 2).mean(axis=1)


def _log_odds(probabilities: Sequence[float]) -> np.ndarray:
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


def _timeless(says: str) -> str:
    """To the model, "was married" does not entail "is married". To relgraph it does."""
    return says.replace(" is ", " is or was ", 1)


def _sentence(text: str) -> str:
    text = re.sub(r"<(\w+)>", lambda kind: stand_in(kind[1], -1), text).rstrip(".")
    return f"{text[0].upper()}{text[1:]}."


def _claim(says: str, relation: Relation, case: Case, names: dict[str, str]) -> str:
    """The relation's sentence about a case, which also says what each doubtful filler is.

    Told that Kuwait is a film, the model sees that a sheikh did not act in it.
    """
    described = dict(names)
    for (role, role_type), mistyped in zip(relation.roles.items(), case.mistyped, strict=True):
        kind = _NOUNS.get(role_type, "") if mistyped else role_noun(relation, role)
        is_said = rf"(?i)\b(?:the|an?) (?:\w+ ){{0,2}}\{{{role}\}}|\{{{role}\}} (?:is|was) an? "
        if (
            kind
            and (mistyped or not re.search(is_said, says))
            and "the" not in names[role].lower().split()[:1]
        ):
            described[role] = f"the {kind} {names[role]}"
    return _sentence(fill(says, described))


def question_for(relation: Relation, names: dict[str, str], role: str) -> str:
    kind = relation.roles[role]
    noun = role_noun(relation, role) if kind == "ANY" else kind.lower()
    word = _QUESTION_WORDS.get(kind, f"what {noun}".strip())
    return _sentence(fill(relation.says[0], names | {role: word}))[:-1] + "?"


def _plain(text: str) -> str:
    """Text without its asides, which cost time and say nothing of the arguments."""
    return re.sub(r"\s+", " ", _ASIDES.sub("", text))


def _passage(relation: Relation, case: Case) -> Passage:
    """The part of a sentence around its arguments, with names for pronouns; and those names."""
    text = case.source.sentence
    names = stand_ins(relation)
    arguments = sorted(zip(case.spans, case.names, case.owners, relation.roles, strict=False))
    pieces = [" ".join(_plain(text[: arguments[0][0][0]]).split(" ")[-_WORDS_BEFORE - 1 :])]
    for index, ((start, end), name, owns, role) in enumerate(arguments):
        shown = " ".join(text[start:end].split())
        lower = shown.lower()
        if (lower in PRONOUNS and shown != "US") or (
            lower[:4] in ("the ", "this") and name != shown
        ):
            names[role] = name or names[role]
            # "The song" says what the name is, which a role of any type needs.
            is_telling = relation.roles[role] == "ANY" and lower not in PRONOUNS
            pieces.append(f"{shown} " * is_telling + names[role] + "'s" * owns)
        else:
            names[role] = shown
            pieces.append(shown)
        if index + 1 < len(arguments):
            pieces.append(_plain(text[end : arguments[index + 1][0][0]]))
        else:
            pieces.append(" ".join(_plain(text[end:]).split(" ")[: _WORDS_AFTER + 1]))
    return " ".join("".join(pieces).split()), names
