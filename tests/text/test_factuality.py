import re
from dataclasses import replace

import pytest
from sentences import PURCHASE, facts, rule_of, ruleset

from relgraph.rules.ruleset import RuleSet, Selection
from relgraph.text.parsing.parsers import DEFAULT_PARSER

pytestmark = pytest.mark.models


@pytest.fixture(scope="module")
def rules():
    texts = ["{buyer} bought {target}", "{buyer}'s purchase of {target}"]
    return replace(ruleset(PURCHASE, *texts, "{buyer} is the owner of {target}"), threshold=0.1)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("A bought B.", "asserted"),
        ("A not only bought B but also paid cash.", "asserted"),
        ("A managed to buy B.", "asserted"),
        ("A went on to buy B.", "asserted"),
        ("A said that it had bought B.", "asserted"),
        ("A did not buy B until 2004.", "asserted"),
        ("A, which did not comment, bought B.", "asserted"),
        ("A bought B, and prices may rise.", "asserted"),
        ("Analysts will study A, which bought B.", "asserted"),
        ("After buying B, A could not pay its debts.", "asserted"),
        ("A, the owner of B, will not comment.", "asserted"),
        ("A paid $4 million to buy B.", "asserted"),
        ("A chose to leave Ohio and bought B.", "asserted"),
        ("A did not buy B.", "negated"),
        ("Unions recalled A's purchase of B, which was blocked.", "negated"),
        ("A has never bought B.", "negated"),
        ("A failed to buy B.", "negated"),
        ("A did not manage to buy B.", "negated"),
        ("A denied buying B.", "negated"),
        ("A denied that it bought B.", "negated"),
        ("A almost bought B.", "negated"),
        ("A is not the owner of B.", "negated"),
        ("Regulators blocked A's purchase of B.", "negated"),
        ("A will buy B.", "hypothetical"),
        ("A to buy B", "hypothetical"),
        ("A said it was buying B.", "hypothetical"),
        ("A's purchase of B will create a giant.", "hypothetical"),
        ("A agreed to buy B.", "hypothetical"),
        ("A is considering buying B.", "hypothetical"),
        ("A got a loan to buy B.", "hypothetical"),
        ("A made an offer to buy B.", "hypothetical"),
        ("If A buys B, jobs will go.", "hypothetical"),
        ("Has A bought B?", "hypothetical"),
        ("Nobody knows whether A bought B.", "hypothetical"),
        ("A may sell its mill and buy B.", "hypothetical"),
        ("Regulators allowed A's purchase of B.", "hypothetical"),
        ("A reportedly bought B.", "hypothetical"),
        ("A decided against buying B.", "hypothetical"),
        ("Shareholders will vote on A's purchase of B.", "hypothetical"),
        ("Unions will complain about A's purchase of B.", "asserted"),
        ("Unions dislike A's proposed purchase of B.", "hypothetical"),
    ],
)
def test_scope_follows_the_parse(rules, sentence, expected):
    words = {"A": "Orrin Corp", "B": "Halvard Ltd"}
    text = re.sub(r"\b[AB]\b", lambda letter: words[letter[0]], sentence)
    assert [fact.factuality for fact in facts(text, rules)] == [expected]


def test_a_lasting_state_in_the_progressive_holds():
    running = ruleset(PURCHASE, "{buyer} ran {target}")
    assert [f.factuality for f in facts("Orrin Corp is running Halvard Ltd.", running)] == [
        "asserted"
    ]


def test_a_rule_that_names_an_event_by_its_verb_is_judged_by_the_event():
    rule = rule_of(PURCHASE, "{0} <subj reject.v[purchase] ~ {1}")
    rules = RuleSet((Selection(PURCHASE, {rule: 0.9}),), DEFAULT_PARSER)
    (fact,) = facts("Orrin Corp rejected the purchase of Halvard Ltd.", rules)
    assert fact.factuality == "negated"
