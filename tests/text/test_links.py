"""One plain rule matches the many ways in which a sentence can say the same."""

from dataclasses import replace

import pytest
from sentences import FOUNDING, PURCHASE, SPOUSE, facts, names, ruleset

from relgraph.records import Relation

pytestmark = pytest.mark.models

POST = Relation("post", {"person": "PERSON", "org": "ORG"})
CHILD = Relation("child", {"child": "PERSON", "parent": "PERSON"})
ORRIN_AND_HALVARD = {("Orrin Corp", "Halvard Ltd")}


def found(text, relation, *rules):
    return names(facts(text, replace(ruleset(relation, *rules), threshold=0.3)))


@pytest.mark.parametrize(
    "text",
    [
        "Tom Reed and his wife Clara were a famous team.",
        "Dr. Tom Reed and his wife Clara live in Boston.",
        "Tom Reed, his wife, Clara, and their family moved to Boston.",
        "Tom Reed and wife Clara opened a shop.",
        "Tom Reed, a pastor from Akron and his young wife, Clara, survived the crash.",
        "Edna is survived by her son Tom Reed and his wife Clara.",
        "Tom Reed lives in Boston with wife Clara.",
        "Tom Reed came with his wife Clara, daughter Emma and son Paul.",
    ],
)
def test_only_the_wife_is_the_wife(text):
    couples = found(text, SPOUSE, "{person} is the wife of {spouse}")
    assert set(map(frozenset, couples)) == {frozenset(["Clara", "Tom Reed"])}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Orrin Corp bought a majority stake in Halvard Ltd.", ORRIN_AND_HALVARD),
        ("Orrin Corp bought 80% of Halvard Ltd.", ORRIN_AND_HALVARD),
        ("A controlling interest in Halvard Ltd was bought by Orrin Corp.", ORRIN_AND_HALVARD),
        ("Orrin Corp bought the remaining stake in Halvard Ltd.", ORRIN_AND_HALVARD),
        ("Orrin Corp bought the paper assets of Halvard Ltd.", set()),
        ("Orrin Corp bought 8% of Halvard Ltd.", set()),
        ("Orrin Corp bought a small stake in Halvard Ltd.", set()),
    ],
)
def test_most_of_a_thing_counts_as_the_thing(text, expected):
    assert found(text, PURCHASE, "{buyer} bought {target}") == expected


@pytest.mark.parametrize(
    "text",
    [
        "Orrin Corp completed the purchase of Halvard Ltd.",
        "Orrin Corp entered the market with the purchase of Halvard Ltd.",
    ],
)
def test_an_event_has_the_doer_of_its_verb(text):
    rule = "There was a purchase of {target} by {buyer}"
    assert found(text, PURCHASE, rule) == ORRIN_AND_HALVARD


@pytest.mark.parametrize(
    "text",
    [
        "Clara Voss was President & CEO of Orrin Corp.",
        "Clara Voss was the C.E.O. of Orrin Corp.",
        "Clara Voss is the CEO of Orrin Corp, a paper company.",
    ],
)
def test_an_office_is_read_however_it_is_written(text):
    assert found(text, POST, "{person} is the CEO of {org}") == {("Clara Voss", "Orrin Corp")}


def test_a_post_keeps_its_place_past_its_subject():
    text = "Clara Voss was Professor of art history at Tarn University."
    assert found(text, POST, "{person} is a professor at {org}") == {
        ("Clara Voss", "Tarn University")
    }


def test_a_name_belongs_to_the_title_before_it():
    text = "Paul Gray was a German painter and the son of legal scholar Martin Voss."
    assert found(text, CHILD, "{child} is the son of {parent}") == {("Paul Gray", "Martin Voss")}
    assert not found(text, CHILD, "{child} is the painter of {parent}")


def test_to_found_is_not_to_find():
    rules = ruleset(FOUNDING, "{founder} founded {org}")
    assert [f.factuality for f in facts("Paul Gray did not found Orrin Corp.", rules)] == [
        "negated"
    ]


def test_a_company_may_bear_a_persons_name():
    text = "Laura Brannock was bought by Orrin Corp."
    rules = replace(ruleset(PURCHASE, "{buyer} bought {target}"), threshold=0.2)
    (selection,) = rules.selections
    taught = replace(rules, selections=(replace(selection, weights={"any_match": -3.0}),))
    assert names(facts(text, taught)) == {("Orrin Corp", "Laura Brannock")}


@pytest.mark.parametrize(
    ("text", "rule", "expected"),
    [
        ("Ada Cole joined Orrin Corp as treasurer.", "treasurer", {"Orrin Corp"}),
        (
            "Ada Cole is the head of Pike Inc and treasurer of Orrin Corp.",
            "treasurer",
            {"Orrin Corp"},
        ),
        ("Orrin Corp's President and CEO Ada Cole was once a judge.", "CEO", {"Orrin Corp"}),
    ],
)
def test_a_post_is_held_where_the_sentence_says(text, rule, expected):
    posts = found(text, POST, f"{{person}} is the {rule} of {{org}}")
    assert posts == {("Ada Cole", org) for org in expected}


def test_a_participle_after_a_comma_belongs_to_the_work():
    making = Relation("making", {"work": "ANY", "maker": "ORG"})
    text = "Salt Run is a puzzle game for Game Boy Advance, developed by Orrin Inc."
    assert found(text, making, "{maker} developed {work}") == {("Salt Run", "Orrin Inc")}


@pytest.mark.parametrize(
    "text",
    [
        "Ada Cole starred in the film Salt Run, directed by Tom Reed.",
        "She appeared in Salt Run, a war film directed by Tom Reed.",
        "Salt Run was written by Ada Cole of Pike Inc and directed by Tom Reed.",
    ],
)
def test_it_is_the_work_that_was_directed(text):
    directing = Relation("directing", {"work": "ANY", "director": "PERSON"})
    assert found(text, directing, "{director} directed {work}") == {("Salt Run", "Tom Reed")}


def test_who_stars_did_not_write():
    writing = Relation("writing", {"work": "ANY", "writer": "PERSON"})
    text = 'The film "Salt Run" was written by Ada Cole and stars Tom Reed and Paul Gray.'
    assert found(text, writing, "{writer} wrote {work}") == {("Salt Run", "Ada Cole")}


def test_who_was_given_a_thing_is_whom_it_was_given_to():
    award = Relation("award", {"person": "PERSON", "prize": "ANY"})
    text = "Ada Cole was awarded the Lindgren Medal."
    assert found(text, award, "{prize} was awarded to {person}") == {("Ada Cole", "Lindgren Medal")}


@pytest.mark.parametrize(
    "text",
    [
        "In 1990 the family sold Halvard Ltd to Orrin Corp for cash.",
        "Halvard Ltd was sold on to Orrin Corp in 1998.",
    ],
)
def test_a_sale_is_to_its_buyer(text):
    assert found(text, PURCHASE, "{target} was sold to {buyer}") == ORRIN_AND_HALVARD


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        ("Orrin Corp acquires Rising Tide Pictures a small studio.", {"Rising Tide Pictures"}),
        ("Orrin Corp acquired Pike Inc in Oslo and Vale Ltd in Bonn.", {"Pike Inc", "Vale Ltd"}),
    ],
)
def test_an_object_is_one_however_it_was_parsed(text, targets):
    pairs = found(text, PURCHASE, "{buyer} acquired {target}")
    assert pairs == {("Orrin Corp", target) for target in targets}


def test_to_make_a_thing_official_is_not_to_make_it():
    making = Relation("making", {"work": "ANY", "maker": "ORG"})
    rule = "{work} was made by {maker}"
    assert found("Salt Run was made by Orrin Inc.", making, rule)
    assert not found("The name Salt Run was made official by Orrin Inc.", making, rule)


def test_what_stands_in_brackets_is_said_of_one_name_in_a_list():
    text = "The largest are Orrin Corp (headed by Ada Cole), Pike Inc and Vale Ltd."
    assert found(text, POST, "{person} headed {org}") == {("Ada Cole", "Orrin Corp")}


def test_a_comma_between_a_post_and_a_firm_stands_for_of():
    text = '"We are glad," said Ada Cole, treasurer, Orrin Corp.'
    assert found(text, POST, "{person} is the {org} treasurer") == {("Ada Cole", "Orrin Corp")}
