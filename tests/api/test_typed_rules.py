"""A verdict on a typed rule covers what was typed, and no more."""

from pathlib import Path

import pytest

import relgraph
from relgraph.extraction.extractor import extract
from relgraph.records import Document, Relation
from relgraph.rules.ruleset import RuleSet, Selection
from relgraph.rules.typed import fill, rules_from_text
from relgraph.text.parsing.parsers import DEFAULT_PARSER

pytestmark = pytest.mark.models

RELATION = Relation("case", {"a": "ORG", "b": "ORG"})
FIRMS = {"a": "Acme Corp", "b": "Beta Inc"}


def found(typed, sentence):
    rules = rules_from_text(RELATION, typed, whole=True)
    selection = Selection(RELATION, dict.fromkeys(rules, 1.0), accepted=[r.pattern for r in rules])
    text = [Document("d", fill(sentence, FIRMS) + ".")]
    return [fact.factuality for fact in extract(text, RuleSet((selection,), DEFAULT_PARSER))]


@pytest.mark.parametrize(
    ("typed", "other"),
    [
        ("{a} sued to block {b}", "{a} blocked {b}"),
        ("{a} plans to buy {b}", "{a} bought {b}"),
        ("{a} will buy {b}", "{a} bought {b}"),
        ("{a} is buying {b}", "{a} bought {b}"),
        ("{a} to buy {b}", "{a} bought {b}"),
        ("{a} didn't pay {b}", "{a} paid {b}"),
        ("{a} failed to pay {b}", "{a} paid {b}"),
        ("{a} secretly paid {b}", "{a} paid {b}"),
        ("{a} bought a stake in {b}", "{a} bought {b}"),
        ("{a} rejected the merger with {b}", "{a} merged with {b}"),
        ("{a} was accused of bribing {b}", "{a} bribed {b}"),
        ("{a} and {b} agreed to merge", "{a} and {b} merged"),
        ("{a} sued {b} in Delaware", "{a} sued {b} in Texas"),
    ],
)
def test_a_typed_rule_asserts_its_own_sentence_and_not_a_part_of_it(typed, other):
    assert found(typed, typed) == ["asserted"]
    assert found(typed, f"It is rumored that {typed}") == ["hypothetical"]
    assert not found(typed, other)


def test_a_typed_rule_still_matches_other_forms_of_its_sentence():
    assert found("{a} took over {b}", "{b} was taken over by {a}") == ["asserted"]
    assert found("{a} took over {b}", "{a} never took over {b}") == ["negated"]


@pytest.mark.parametrize("says", ["{a} sued {b}", "{a} sued to block {b}"])
def test_a_lawsuit_to_block_is_no_blocking(project, says):
    Path("case.toml").write_text(f'[case]\nroles = {{ a = "ORG", b = "ORG" }}\nsays = "{says}"')
    texts = ["Acme Corp sued to block Beta Inc.", "Vexa Inc blocked Norland Corp."]
    relgraph.run(project, [Document(text, text) for text in texts], "case.toml", teacher="none")
    if "block" not in says:
        relgraph.add_rule(project, "{a} sued to block {b}")
    facts = [(fact.document, fact.factuality) for fact in relgraph.read_facts(project)]
    assert facts == [(texts[0], "asserted")]
