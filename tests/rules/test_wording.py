"""How learned rules read."""

import pytest
from sentences import PURCHASE, parsed

from relgraph.learning.learn import learn
from relgraph.records import GoldFact, Labels
from relgraph.rules.pattern import parse_pattern
from relgraph.rules.wording import indefinite, pattern_text

pytestmark = pytest.mark.models

WORDED = {
    "Analysts praised the swift purchase of Halvard Ltd by Orrin Corp.": (
        "{0} <by purchase.n >of {1}",
        "the purchase of {target} by {buyer}",
    ),
    "Halvard Ltd's takeover by Orrin Corp was quick.": (
        "{0} <by takeover.n >poss {1}",
        "{target}'s takeover by {buyer}",
    ),
    "Orrin Corp paid a fortune for Halvard Ltd.": (
        "{0} <subj pay.v >for {1}",
        "{buyer} paid something for {target}",
    ),
    "Orrin Corp grew fast and won the battle for Halvard Ltd.": (
        "{0} <subj win.v >obj battle.n >for {1}",
        "{buyer} won the battle for {target}",
    ),
}


@pytest.fixture(scope="module")
def rules():
    corpus, labels = parsed(list(WORDED)), []
    for document, _ in corpus:
        starts = {"buyer": document.text.index("Orrin"), "target": document.text.index("Halvard")}
        fact = GoldFact("purchase", {role: ((at, at + 5),) for role, at in starts.items()})
        labels.append(Labels(document.id, "entity", ("purchase",), (fact,)))
    (lesson,) = learn([PURCHASE], lambda _: corpus, labels=labels, teacher="none")
    return {each.rule.pattern: each for each in lesson.candidates}


@pytest.mark.parametrize(("pattern", "text"), WORDED.values())
def test_a_rule_is_worded_as_its_sentences_are(rules, pattern, text):
    assert rules[pattern].rule.text == text
    assert rules[pattern].reason.endswith("1 of 1 sentence with a label says so")


def test_a_rule_with_an_idle_detail_is_folded_under_the_plain_one(rules):
    assert not [pattern for pattern in rules if "swift" in pattern]


@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        ("{0} <poss purchase.n >of {1}", "{buyer}'s purchase of {target}"),
        ("{0} ~ takeover.n >of {1}", "the takeover of {target}, with {buyer} nearby"),
        ("{0} <clause buy.v ~ {1}", 'the verb "bought", with {buyer} and {target} nearby'),
        ("= {1} ( bought by {0}", "{target} (bought by {buyer})"),
    ],
)
def test_a_rule_with_no_sentence_is_worded_from_its_pattern(pattern, text):
    assert pattern_text(parse_pattern(pattern), PURCHASE) == text


def test_the_article_goes_by_the_sound():
    nouns = ["undergraduate", "unit", "heir", "user", "owner"]
    assert [indefinite(noun).split()[0] for noun in nouns] == ["an", "a", "an", "a", "an"]
