"""Group frequent typed rules by mutual entailment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from relgraph.discovery.typed_rules import TypedRule, Use
from relgraph.entailment.questions import Question
from relgraph.progress import Progress
from relgraph.records import Relation
from relgraph.resources.models import ENTAILMENT_MODEL, WORD_MODEL
from relgraph.resources.neural import Answers, EntailmentModel, WordModel
from relgraph.rules.typed import stand_ins
from relgraph.rules.wording import pattern_text

MOST_RULES = 250
FEWEST_SENTENCES = 2

_LIKE_RULES = 3  # groups that a rule is compared with
_LEAST_SHARE = 0.15  # of a group's sentences, for a rule to be named in it
_LEAST_NEARNESS = 0.45
_ENTAILS = 0.9  # between two bare rules, the model lets much pass


@dataclass
class Group:
    rules: list[
        TypedRule
    ]  # the frequent ones, the most frequent first, with their roles in its order
    uses: list[Use]
    is_symmetric: bool = False

    @property
    def count(self) -> int:
        """The sentences that state it. A repeated one counts once, and so does a list."""
        return len({use.example.sentence for use in self.uses})


def group_rules(
    uses: Mapping[TypedRule, list[Use]], answers: Answers | None, progress: Progress
) -> list[Group]:
    """Return the groups, the largest first."""
    alone = sorted((Group([rule], list(its)) for rule, its in uses.items()), key=_rank)
    frequent = [group for group in alone if group.count >= FEWEST_SENTENCES][:MOST_RULES]
    if not frequent:
        return []
    judge, groups = _Judge(answers, [group.rules[0] for group in frequent]), list[Group]()
    for group in progress.track(frequent, "Comparing rules", len(frequent)):
        (rule,) = group.rules
        for other, form in judge.likeliest(rule, groups):
            if judge.are_equivalent(form, other.rules[0]):
                other.rules += [form] * (group.count >= _LEAST_SHARE * other.count)
                other.uses += group.uses if form == rule else map(Use.swapped, group.uses)
                break
        else:
            is_mirrored = rule.types[0] == rule.types[1]
            group.is_symmetric = is_mirrored and judge.are_equivalent(rule, rule.swapped())
            groups.append(group)
    return sorted(groups, key=_rank)


def _rank(group: Group) -> tuple[int, tuple[str, str], str]:
    return -group.count, group.rules[0].types, str(group.rules[0].pattern)


def _word(rule: TypedRule) -> str:
    return rule.pattern.items[0].name.replace("_", " ")


class _Judge:
    def __init__(self, answers: Answers | None, rules: Sequence[TypedRule]) -> None:
        self._model = EntailmentModel(ENTAILMENT_MODEL, answers)
        self._directions = WordModel(WORD_MODEL, answers).directions(map(_word, rules))

    def likeliest(self, rule: TypedRule, groups: list[Group]) -> list[tuple[Group, TypedRule]]:
        """Return the groups of its types whose word is nearest, each with the rule in its order."""
        own = self._directions[_word(rule)]
        options = [
            (float(np.dot(own, self._directions[_word(group.rules[0])])), group, form)
            for group in groups
            for form in (rule, rule.swapped())
            if form.types == group.rules[0].types
        ]
        options.sort(key=lambda option: -option[0])
        return [
            (group, form) for near, group, form in options[:_LIKE_RULES] if near >= _LEAST_NEARNESS
        ]

    def are_equivalent(self, one: TypedRule, other: TypedRule) -> bool:
        return self._entails(one, other) and self._entails(other, one)

    def _entails(self, premise: TypedRule, hypothesis: TypedRule) -> bool:
        relation = Relation("", dict(zip("ab", premise.types, strict=True)))
        fillers = {f"{{{role}}}": name for role, name in stand_ins(relation).items()}
        first, second = (pattern_text(rule.pattern, relation) for rule in (premise, hypothesis))
        question = Question(first, second, fillers, timeless=True)
        return self._model.probabilities([question.sentences()])[0] >= _ENTAILS
