"""Set the screen's cut-off so that it keeps the facts of the corpus that was learned from."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from relgraph.extraction.matcher import Matcher
from relgraph.extraction.screen import Screen, cut_off
from relgraph.learning.active_learning import ActiveLearner
from relgraph.records import Lesson
from relgraph.rules.pattern import parse_pattern
from relgraph.rules.ruleset import DEFAULT_THRESHOLD, MIN_RULE_CONFIDENCE, RuleSet, Selection
from relgraph.text.parsing.parse import parse_sentences
from relgraph.text.parsing.parsers import FAST


def believed_sentences(learner: ActiveLearner, lesson: Lesson) -> list[str]:
    """The sentence of each case that would be extracted as a fact."""
    is_fact = matched_cases(learner, lesson) & (learner.confidences() >= DEFAULT_THRESHOLD)
    return [case.source.sentence for case in compress(learner.cases, is_fact)]


def matched_cases(learner: ActiveLearner, lesson: Lesson) -> np.ndarray:
    """Whether each case fits a rule that teaching trusts."""
    selected = {parse_pattern(rule.pattern) for rule in taught_selection(lesson).rules}
    return np.array([not selected.isdisjoint(case.patterns) for case in learner.cases], bool)


def with_screens(lessons: Sequence[Lesson], sentences_of_facts: Sequence[str]) -> list[Lesson]:
    """One cut-off serves all the relations: each alone has too few facts to show its hardest."""
    screen = Screen(Matcher(RuleSet(tuple(map(taught_selection, lessons)), FAST)))
    texts = list(dict.fromkeys(sentences_of_facts))  # one sentence may hold many facts
    parsed = parse_sentences(((text, (0, len(text))) for text in texts), FAST)
    scores = {text: max(screen.scores(each)) for text, each in zip(texts, parsed, strict=True)}
    lowest = cut_off([scores[text] for text in sentences_of_facts])
    return [replace(lesson, screen=lowest) for lesson in lessons]


def taught_selection(lesson: Lesson) -> Selection:
    """The rules that teaching trusts, before the graph's evidence and any verdict."""
    confidences = {
        each.rule: each.confidence or 0.0 for each in lesson.candidates if not each.is_needless
    }
    rules = {rule: value for rule, value in confidences.items() if value >= MIN_RULE_CONFIDENCE}
    return Selection(lesson.relation, rules, lesson.weights, screen=lesson.screen)
