"""A verdict on a fact mends the facts that are like it, and leaves the others."""

from dataclasses import replace

import numpy as np
import pytest
from sentences import PURCHASE, parsed

from relgraph.extraction.extractor import extract_parsed
from relgraph.learning.learn import learn
from relgraph.learning.screening import taught_selection
from relgraph.learning.student import Student
from relgraph.learning.verdicts import verdict_evidence
from relgraph.records import Argument, Fact
from relgraph.rules.ruleset import RuleSet
from relgraph.text.parsing.parsers import DEFAULT_PARSER


def test_rejections_alone_lower_their_own_wording_and_not_every_fact():
    rows = [("any", "verb", word) for word in ("bought", "eyed") for _ in range(50)]
    student = Student(rows, lambda feature: (0.2, 1.5), {})
    before, verdicts = student.predict(), np.full(len(rows), np.nan)
    verdicts[-5:] = 0
    student.refine(*verdict_evidence(verdicts, before, np.ones(len(rows), bool)))
    drops = before - student.predict()
    assert drops[50] > 0.05 > 5 * drops[0]


def test_acceptances_alone_raise_their_own_wording_and_not_every_match():
    rows = [("any", "verb", word) for word in ("eyed", "swallowed") for _ in range(50)]
    student = Student(rows, lambda feature: (-0.4, 1.5), {})
    before, verdicts = student.predict(), np.full(len(rows), np.nan)
    verdicts[-5:] = 1
    student.refine(*verdict_evidence(verdicts, before, np.ones(len(rows), bool)))
    rises = student.predict() - before
    assert rises[50] > 0.05 > 3 * rises[0]


@pytest.mark.models
def test_an_accepted_fact_gives_a_rule_for_its_like():
    texts = [
        "Norland Corp swallowed Vexa Inc.",
        "Oakum Ltd swallowed Teal Corp.",
        "Ash Inc sued Elm Ltd.",
    ]
    corpus = parsed(texts)
    spans = {"buyer": (0, 12), "target": (23, 31)}
    args = {role: Argument("", "", *span, (), "ORG") for role, span in spans.items()}
    accepted = Fact("purchase", "d0", texts[0], 0, (), 1.0, "asserted", args, verdict="accept")

    def found(*checked):
        [lesson] = learn([PURCHASE], lambda _: corpus, teacher="none", checked=checked)
        rules = RuleSet((taught_selection(lesson),), DEFAULT_PARSER)
        return [fact.args["target"].entity for fact in extract_parsed(corpus, rules)]

    assert found(accepted) == ["Vexa Inc", "Teal Corp"]
    assert found() == found(replace(accepted, verdict="reject")) == []
