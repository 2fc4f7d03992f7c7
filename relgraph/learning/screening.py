"""Set the screen's cut-off so that it keeps the facts of the corpus that was learned from."""

from collections.abc import Sequence
from dataclasses import replace

from relgraph.extraction.matcher import Matcher
from relgraph.extraction.screen import Screen, cut_off
from relgraph.learning.active_learning import ActiveLearner
from relgraph.records import Lesson
from relgraph.rules.ruleset import DEFAULT_THRESHOLD, MIN_RULE_CONFIDENCE, RuleSet, Selection
from relgraph.text.parsing.parse import parse_sentences
from relgraph.text.parsing.parsers import FAST


def believed_sentences(learner: ActiveLearner, lesson: Lesson) -> list[str]:
    """The sentence of each case that would be extracted as a fact."""
    selected = {rule.pattern for rule in taught_selection(lesson).rules}
    confidences = learner.student.predict() * learner.kinds.shares
    return [
        case.source.sentence
        for case, confidence in zip(learner.cases, confidences, strict=True)
        if confidence >= DEFAULT_THRESHOLD and not selected.isdisjoint(map(str, case.patterns))
    ]


def with_screens(lessons: Sequence[Lesson], sentences_of_facts: Sequence[str]) -> list[Lesson]:
    """One cut-off serves all the relations: each alone has too few facts to show its hardest."""
    screen = Screen(Matcher(RuleSet(tuple(map(taught_selection, lessons)), FAST)))
    texts = list(dict.fromkeys(sentences_of_facts))  # one sentence may hold many facts
    parsed = parse_sentences(((text, (0, len(text))) for text in texts), FAST)
    scores = {text: max(screen.scores(each)) for text, each in zip(texts, parsed, strict=True)}
    lowest = cut_off([scores[text] for text in sentences_of_facts])
    return [replace(lesson, screen=lowest) for lesson in lessons]


def taught_selection(lesson: Lesson) -> Selection:
    """The rules that teaching trusts, before any verdict."""
    confidences = {each.rule: each.confidence or 0.0 for each in lesson.candidates}
    rules = {rule: value for rule, value in confidences.items() if value >= MIN_RULE_CONFIDENCE}
    return Selection(lesson.relation, rules, lesson.weights, screen=lesson.screen)
