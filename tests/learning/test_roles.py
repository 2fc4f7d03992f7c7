"""Phrases, learned types and optional roles, from a relations file to the facts."""

from dataclasses import replace
from functools import partial

import pytest
from sentences import facts, parsed

from relgraph.extraction.diagnose import diagnose
from relgraph.extraction.matcher import Matcher
from relgraph.extraction.reasons import cue_text
from relgraph.learning.learn import learn
from relgraph.learning.screening import taught_selection
from relgraph.loaders.relations import read_relations
from relgraph.records import Relation
from relgraph.resources.neural import Answers
from relgraph.rules.cue import Symbol
from relgraph.rules.role_types import define_type
from relgraph.rules.rulefile import read_rules, write_rules
from relgraph.rules.ruleset import RuleSet
from relgraph.text.parsing.parsers import DEFAULT_PARSER

pytestmark = pytest.mark.models

RELATIONS = """
[types.AILMENT]
means = "a disease or a symptom"
examples = ["brain fog"]

[brings_on]
roles = { drug = "DRUG", ailment = "AILMENT" }
says = ["{drug} causes {ailment}"]

[leads_to]
roles = { cause = "THING", effect = "THING" }
says = ["{cause} caused {effect}"]

[post]
roles = { person = "PERSON", org = "ORG" }
optional = { title = "TITLE" }
says = ["{person} is the {title} of {org}"]

[bought]
roles = { buyer = ["ORG", "PERSON"], target = "ORG" }
optional = { seller = "ORG", price = "MONEY", date = "DATE", place = "PLACE" }
says = ["{buyer} bought {target} from {seller} for {price}"]

[paid]
roles = { payer = "ORG", amount = "MONEY" }
optional = { payee = ["PERSON", "ORG"] }
says = ["{payer} paid {amount} to {payee}"]
"""
ORRIN = {"person": "Ada Cole", "org": "Orrin Corp"}


def learned(relations, texts, **options):
    corpus = parsed(texts)
    lessons = learn(relations, lambda _: corpus, **options)
    return RuleSet(tuple(map(taught_selection, lessons)), DEFAULT_PARSER), lessons


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    """Learned from no text and with no teacher, and read back from a rule file."""
    folder = tmp_path_factory.mktemp("roles")
    (folder / "relations.toml").write_text(RELATIONS)
    define = partial(define_type, parser=DEFAULT_PARSER)
    relations = read_relations(folder / "relations.toml", define)
    write_rules(learned(relations, [], teacher="none")[0], folder / "rules.jsonl")
    return read_rules(folder / "rules.jsonl")


def stated(text, rules, relation):
    found = (f for f in facts(text, rules) if f.relation == relation and f.factuality == "asserted")
    return [{role: each.entity for role, each in fact.args.items()} for fact in found]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Aspirin causes a skin rash.", {("Aspirin", "skin rash")}),
        ("Codeine causes nausea and brain fog.", {("Codeine", "nausea"), ("Codeine", "brain fog")}),
        ("The drug morvantix causes headaches.", {("morvantix", "headaches")}),
        ("Drugs such as morvantix cause hepatitis.", {("morvantix", "hepatitis")}),
        ("Morphine can cause constipation.", {("Morphine", "constipation")}),
        ("Heavy traffic causes headaches.", set()),
        ("The drug causes nausea.", set()),
    ],
)
def test_a_learned_type_limits_the_phrases(rules, text, expected):
    found = {tuple(each.values()) for each in stated(text, rules, "brings_on")}
    assert found == expected


@pytest.mark.parametrize(
    ("text", "cause", "effect"),
    [
        ("The heavy rain caused a sudden flood.", "heavy rain", "sudden flood"),
        ("A loss of power was caused by Hurricane Ida.", "Hurricane Ida", "loss of power"),
        ("Several faulty valves caused the ex-\nplosion.", "faulty valves", "explosion"),
    ],
)
def test_a_phrase_comes_whole_and_without_its_determiner(rules, text, cause, effect):
    assert stated(text, rules, "leads_to") == [{"cause": cause, "effect": effect}]


@pytest.mark.parametrize(
    ("text", "title", "ended"),
    [
        ("Ada Cole is the chief executive of Orrin Corp.", "chief executive", False),
        ("Orrin Corp Vice President Ada Cole spoke.", "Vice President", False),
        ("Ada Cole, the former treasurer of Orrin Corp, spoke.", "treasurer", True),
        ("Former Orrin Corp chairman Ada Cole spoke.", "chairman", True),
        ("Ada Cole is the ex-president of Orrin Corp.", "president", True),
        ("Ada Cole is no longer the head of Orrin Corp.", "head", True),
        ("Ada Cole resigned as director of Orrin Corp.", "director", True),
        ("Ada Cole served as treasurer of Orrin Corp until 2004.", "treasurer", True),
        ("Ada Cole, the head of Orrin Corp, met a former pupil.", "head", False),
    ],
)
def test_a_post_has_its_title_and_may_have_ended(rules, text, title, ended):
    assert stated(text, rules, "post") == [ORRIN | {"title": title}]
    assert [fact.ended for fact in facts(text, rules) if fact.relation == "post"] == [ended]


def test_a_word_that_is_no_title_gives_no_post(rules):
    assert not stated("Ada Cole is a customer of Orrin Corp.", rules, "post")


def test_each_optional_role_has_its_own_link(rules):
    text = "In May 2019 Ada Cole bought Halvard Ltd from Selwyn Bank for £2.5 million."
    [fact] = (each for each in facts(text, rules) if each.relation == "bought")
    assert {role: (each.entity, each.value) for role, each in fact.args.items()} == {
        "buyer": ("Ada Cole", None),
        "target": ("Halvard Ltd", None),
        "seller": ("Selwyn Bank", None),
        "price": ("£2.5 million", {"amount": 2_500_000, "currency": "GBP"}),
        "date": ("May 2019", "2019-05"),
    }
    assert fact.args["buyer"].type == "PERSON"
    other = "Orrin Corp bought Halvard Ltd, which has sales of $9 million, with Selwyn Bank."
    assert stated(other, rules, "bought") == [{"buyer": "Orrin Corp", "target": "Halvard Ltd"}]


def test_an_indirect_object_fills_a_role(rules):
    assert stated("Orrin Corp paid Tom Reed $40,000.", rules, "paid") == [
        {"payer": "Orrin Corp", "amount": "$40,000", "payee": "Tom Reed"}
    ]


def test_a_low_score_is_explained_in_words(rules):
    diagnoses = diagnose("Heavy traffic causes headaches.", Matcher(rules))
    [[reasons]] = (each.reasons for each in diagnoses if each.relation == "brings_on")
    lowest, highest = (extreme(reasons, key=lambda r: r.weight) for extreme in (min, max))
    assert lowest.text == "drug may not suit its name, or its type DRUG" and lowest.weight < -1
    assert highest.text == "the rule stands on its wording"


def test_every_cue_that_is_found_has_words():
    relation = Relation("r", {"a": "ANY", "b": "ANY"})
    symbols = list(Symbol)[: list(Symbol).index(Symbol.KIND_BIAS)]
    assert all(cue_text(each(*["0"] * len(each.fields)), relation) for each in symbols)


@pytest.fixture(scope="module")
def answers():
    return Answers()


def test_a_place_with_its_region_is_also_two_places(answers):
    inside = Relation("lies_in", {"town": "PLACE", "land": "PLACE"}, ("{town} lies in {land}",))
    born = Relation("born", {"who": "PERSON", "town": "PLACE"}, ("{who} was born in {town}",))
    text = "Ada Cole was born in Akron, Ohio."
    rules, _ = learned([inside, born], [text], answers=answers)
    assert stated(text, rules, "lies_in") == [{"town": "Akron", "land": "Ohio"}]
    assert stated(text, rules, "born") == [{"who": "Ada Cole", "town": "Akron, Ohio"}]


def test_every_sentence_of_says_holds_whatever_the_name(answers):
    says = ("{who} lives in {town}", "{who} is from {town}", "{who} was born in {town}")
    relation = Relation("lives_in", {"who": "PERSON", "town": "PLACE"}, says)
    texts = [f"Ada Cole was born in {town}." for town in ("Oslo", "Lima", "Rome", "Cairo", "Bern")]
    rules, _ = learned([relation], texts, answers=answers)
    assert all(stated(text, rules, "lives_in") for text in texts)


def test_a_roles_name_is_only_a_hint(answers):
    relation = Relation("took", {"buyer": "ORG", "film": "ANY"}, ("{buyer} bought {film}",))
    firms = ["Halvard", "Denholm", "Marlow", "Quenby", "Selwyn", "Torvik"]
    texts = [f"Orrin Corp bought {firm} Bank, a lender." for firm in firms]
    rules, [lesson] = learned([relation], texts, answers=answers)
    assert all(stated(text, rules, "took") for text in texts)
    assert "Few fillers of film" in lesson.notes[0]


def test_a_type_that_removes_most_matches_is_named():
    definition = define_type("CRIME", (), DEFAULT_PARSER)
    relation = Relation("took", {"who": "PERSON", "deed": "CRIME"}, ("{who} bought {deed}",))
    texts = [
        f"Ada Cole bought {it}." for it in ("a hat", "a car", "bread", "a lamp", "a boat", "tea")
    ]
    _, [lesson] = learned([replace(relation, types={"CRIME": definition})], texts, teacher="none")
    assert lesson.notes == (
        "One check removes 6 of 6 matches: that deed suits its name and its type CRIME.",
    )
