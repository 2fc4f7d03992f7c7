import json
import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sentences import FOUNDING, PURCHASE, SPOUSE, analyses, facts, names, parsed, rule_of, ruleset

from relgraph.errors import InputError, RelgraphError
from relgraph.extraction.extractor import extract_parsed
from relgraph.records import Relation
from relgraph.rules import optional_roles
from relgraph.rules.building import make_rule, replace_word, surface_rule, swap_roles
from relgraph.rules.index import RuleIndex
from relgraph.rules.pairings import Pairings
from relgraph.rules.pattern import check_slots, parse_pattern
from relgraph.rules.rulefile import read_rules, write_rules
from relgraph.rules.ruleset import RuleSet, Selection
from relgraph.rules.sentence_graph import SentenceGraph
from relgraph.rules.typed import rules_from_text
from relgraph.text.parsing.parsers import DEFAULT_PARSER

pytestmark = pytest.mark.models

ANYTHING = Relation("link", {"a": "ANY", "b": "ANY"})


def only(relation, rules, **options):
    return RuleSet((Selection(relation, dict.fromkeys(rules, 0.9), **options),), DEFAULT_PARSER)


@pytest.mark.parametrize(
    "text",
    [
        "Clara Voss founded Orrin Corp in 1990.",
        "Orrin Corp was co-founded by Clara Voss.",
        "Orrin Corp, which Clara Voss founded, makes boxes.",
        "Clara Voss, who founded Orrin Corp, has retired.",
        "Founded by Clara Voss, Orrin Corp makes boxes.",
        "Orrin Corp is a box maker founded by Clara Voss.",
        "Clara Voss founded and ran Orrin Corp.",
        "Clara Voss left school and founded a box maker, Orrin Corp.",
        "After founding Orrin Corp, Clara Voss retired.",
        "The chemist Clara Voss (born 1950) founded Orrin Corp (NYSE: ORC).",
        "Clara Voss is a chemist. In 1990 she founded Orrin Corp.",
    ],
)
def test_one_rule_covers_every_way_to_build_the_sentence(text):
    rules = ruleset(FOUNDING, "{founder} founded {org}")
    assert names(facts(text, rules)) == {("Clara Voss", "Orrin Corp")}


@pytest.mark.parametrize(
    "text",
    [
        "Clara Voss, the founder of Orrin Corp, spoke.",
        "Orrin Corp's founder Clara Voss spoke.",
        "Clara Voss is the founder and chairman of Orrin Corp.",
        "Clara Voss is one of the founders of Orrin Corp.",
        "Clara Voss is a chemist, and the founder of Orrin Corp.",
        "We met the founder of Orrin Corp, Clara Voss.",
    ],
)
def test_appositions_and_copulas_are_one_rule(text):
    rules = ruleset(FOUNDING, "{founder} is the founder of {org}")
    assert names(facts(text, rules)) == {("Clara Voss", "Orrin Corp")}


def test_lists_give_a_fact_each_and_roles_keep_their_order():
    rules = ruleset(PURCHASE, "{buyer} bought {target}")
    found = facts("Orrin Corp bought Halvard Ltd, Pike Inc and Dunmore Group.", rules)
    assert names(found) == {("Orrin Corp", b) for b in ("Halvard Ltd", "Pike Inc", "Dunmore Group")}
    assert len(facts("Orrin Corp bought Vale Ltd, Pike Systems Inc and Dunmore Group.", rules)) == 3
    assert not facts("Orrin Corp bought paper from Halvard Ltd.", rules)


def test_optional_roles_are_filled_where_the_sentence_gives_them():
    rules = ruleset(SPOUSE, "{person} married {spouse}")
    (fact,) = facts("In 1975 Clara Voss married Tom Reed in Boston.", rules)
    assert (fact.args["place"].text, fact.args["date"].text) == ("Boston", "1975")
    (fact,) = facts("Clara Voss, who was born in Ulm in 1950, married Tom Reed.", rules)
    assert set(fact.args) == {"person", "spouse"}


def test_three_required_roles():
    sale = Relation("sale", {"seller": "ORG", "buyer": "ORG", "unit": "ORG"})
    rules = ruleset(sale, "{seller} sold {unit} to {buyer}")
    found = facts("Pike Inc was sold by Orrin Corp to Halvard Ltd.", rules)
    assert names(found) == {("Orrin Corp", "Halvard Ltd", "Pike Inc")}
    assert not facts("Orrin Corp sold paper to Halvard Ltd.", rules)


def test_a_symmetric_rule_gives_one_fact_with_the_roles_as_its_text_has_them():
    rules = ruleset(SPOUSE, "{person} is the wife of {spouse}")
    found = facts("Tom Reed came with his wife Clara Voss.", rules)
    assert len(found) == 1
    assert names(found) == {("Clara Voss", "Tom Reed")}


@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        ("{0} <subj buy.v >obj {1}", "{a} bought {b}"),
        ("{0} <obj sell.v >to {1}", "{a} was sold to {b}"),
        ("{0} <subj take_over.v >obj {1}", "{a} took over {b}"),
        ("{0} <subj earn.v[degree] >from {1}", "{a} earned a degree from {b}"),
        ("{0} >is officer.n[chief] >of {1}", "{a} is the chief officer of {b}"),
        ("{0} >is @person >at {1}", "{a} is a <person> at {b}"),
        ("{0} <subj complete.v >obj sale.n >of {1}", "{a} completed the sale of {b}"),
        ("{0} ~ bear.v >in {1}", "someone was born in {b}, with {a} nearby"),
        ("{0} >end {1}", "{a} (… – {b})"),
        ("= {1} , wife of {0}", "{b}, wife of {a}"),
    ],
)
def test_rules_read_as_sentences(pattern, text):
    assert rule_of(ANYTHING, pattern).text == text


def test_rules_can_be_reworded():
    rule = rule_of(PURCHASE, "{0} <subj buy.v >obj {1}")
    assert swap_roles(PURCHASE, rule).text == "{target} bought {buyer}"
    assert (
        replace_word(PURCHASE, rule, ("buy", "v"), "take_over").text == "{buyer} took over {target}"
    )


@pytest.mark.parametrize(
    ("tokens", "matches"),
    [
        ("{0} and partner {1}", True),
        ("{0} * {1} arrived", True),
        ("then {0} [[con]] partner {1}", True),
        ("{0} and * partner {1}", False),
        ("today {0} and partner {1}", False),
    ],
)
def test_surface_rules(tokens, matches):
    rules = only(SPOUSE, [surface_rule(SPOUSE, tokens.split())])
    assert bool(facts("And then Clara Voss and partner Tom Reed arrived.", rules)) is matches


def test_a_rejected_rule_does_not_come_back_through_a_vaguer_one():
    vague = rule_of(SPOUSE, "{0} <subj meet.v ~ {1}")
    exact = rule_of(SPOUSE, "{0} <subj meet.v >obj {1}")
    assert facts("Clara Voss met Tom Reed.", only(SPOUSE, [vague]))
    assert not facts("Clara Voss met Tom Reed.", only(SPOUSE, [vague], rejected=(exact.pattern,)))


@pytest.mark.parametrize(
    "text", ["{person} wed", "{person} wed {wife}", "{person} {person} {spouse}"]
)
def test_a_typed_rule_must_name_each_role_once(text):
    with pytest.raises(RelgraphError, match="Name each of"):
        rules_from_text(SPOUSE, text)


def random_sentences(count):
    chance = random.Random(0)
    nouns = ["Clara Voss", "Orrin Corp", "Boston", "Tom Reed", "her brother", "a small firm", "she"]
    verbs = ["met", "was sold to", "is the head of", "took over", "and", "wants to join", "'s"]
    tails = ["in", "with", ", who left", "(born in", ", the owner of", "after leaving", "or"]
    for _ in range(count):
        parts = [nouns, verbs, nouns, tails, nouns, tails, nouns][: chance.choice([3, 5, 7])]
        yield " ".join(map(chance.choice, parts)) + "."


@pytest.mark.parametrize("symmetric", [False, True])
def test_every_rule_matches_the_sentence_that_it_came_from(symmetric):
    relation = replace(ANYTHING, symmetric=symmetric, optional={"place": "PLACE"})
    checked = 0
    for text in random_sentences(60):
        corpus = parsed([text])
        for reading in analyses(text):
            pairings = Pairings(SentenceGraph(reading))
            for pairing in pairings.of(relation):
                for pattern, hit in pairing.hits.items():
                    rule = make_rule(relation, pattern)
                    options = optional_roles.find_options(pairings, relation, hit)
                    filled = optional_roles.chosen(options, relation, {})
                    longer = optional_roles.with_roles(pairings, relation, pattern, hit, filled)
                    check_slots(longer, relation)
                    assert parse_pattern(str(longer)) == longer
                    assert longer.swapped().swapped() == longer
                    assert "{a}" in rule.text and "{b}" in rule.text, pattern
                    assert make_rule(relation, longer).text
                    assert list(extract_parsed(corpus, only(relation, [rule]))), pattern
                    checked += 1
    assert checked > 200


@pytest.mark.parametrize("symmetric", [False, True])
def test_the_index_misses_no_pair_that_a_rule_fits(symmetric):
    relation, chance = replace(ANYTHING, symmetric=symmetric), random.Random(1)
    graphs = [SentenceGraph(reading) for text in random_sentences(60) for reading in analyses(text)]
    listed = [
        (sentence_graph, one)
        for sentence_graph in graphs
        for one in Pairings(sentence_graph).of(relation)
    ]
    patterns = sorted({pattern for _, pairing in listed for pattern in pairing.hits})
    chosen = set(chance.sample(patterns, len(patterns) // 5))
    index = RuleIndex(chosen, symmetric)
    outcomes = set()
    for sentence_graph, pairing in listed:
        fillers = Pairings(sentence_graph).fillers("ANY")
        is_found = pairing.entities in index.pairs(sentence_graph, fillers, fillers)
        outcomes.add((not chosen.isdisjoint(pairing.hits), is_found))
    assert (True, False) not in outcomes
    assert {(True, True), (False, False)} <= outcomes


def test_a_closer_match_explains_a_farther_one_away():
    relation = Relation("team", {"player": "PERSON", "team": "ORG"})
    patterns = ["{0} <subj play.v >for {1}", "{0} <subj play.v ~ {1}"]
    weights = dict.fromkeys(patterns, 1.0)
    rules = only(relation, [rule_of(relation, p) for p in patterns], weights=weights)
    both = "Tom Reed plays for the Orrin Club of the Baltic League."
    assert names(facts(both, rules)) == {("Tom Reed", "Orrin Club")}
    assert facts("Tom Reed plays for a club of the Baltic League.", rules)


def test_a_rule_file_round_trips(tmp_path):
    rules = [rule_of(SPOUSE, p) for p in ("{0} <subj wed.v >obj {1}", "= {0} * <b> {1}")]
    weights = {rules[0].pattern: 1.5, "any_match": -2.0}
    before = only(
        SPOUSE, rules, weights=weights, rejected=("= {0} {1}",), accepted=(rules[1].pattern,)
    )
    write_rules(before, tmp_path / "rules.jsonl")
    assert read_rules(tmp_path / "rules.jsonl") == before


@pytest.fixture
def rule_lines(tmp_path):
    write_rules(only(PURCHASE, [rule_of(PURCHASE, "{0} <subj buy.v >obj {1}")]), tmp_path / "r")
    return [json.loads(line) for line in (tmp_path / "r").read_text().splitlines()]


def read_lines(lines, folder):
    (folder / "edited").write_text("\n".join(map(json.dumps, lines)))
    return read_rules(folder / "edited")


@pytest.mark.parametrize(
    ("line", "change", "message"),
    [
        (0, {"version": 99}, "line 1: .*Upgrade relgraph"),
        (0, {"format": None}, "no rule file"),
        (2, {"pattern": "__import__('os')"}, "line 3: .*no pattern"),
        (2, {"pattern": "= {0} and {3}"}, "line 3: .*does not fit the roles"),
        (1, {"cues": {"folows(1, in)": 1.0}}, "line 2: .*no cue that relgraph knows"),
        (2, {"confidence": "high"}, "line 3: .*a number from 0 to 1"),
        (2, {"relation": "other"}, "line 3: .*no earlier line"),
    ],
)
def test_a_bad_rule_file_is_refused_by_line(rule_lines, tmp_path, line, change, message):
    rule_lines[line] |= change
    with pytest.raises(InputError, match=message):
        read_lines(rule_lines, tmp_path)


PATTERN_PIECES = [
    "{0}",
    "{1}",
    "{2}",
    "{",
    "=",
    "&",
    "~",
    "*",
    "<subj",
    ">is",
    ">of",
    "a.v",
    "b.n[c]",
    "@ORG",
    "",
]


@settings(derandomize=True, max_examples=1500, deadline=None)
@given(st.sampled_from(["{0} ", "= ", ""]), st.lists(st.sampled_from(PATTERN_PIECES), max_size=7))
def test_a_pattern_is_refused_or_usable(start, pieces):
    pattern = f"{start}{' '.join(pieces)} {{1}}"
    try:
        check_slots(parse_pattern(pattern), SPOUSE)
    except RelgraphError as error:
        assert "is no pattern" in str(error) or "does not fit the roles" in str(error)
    else:
        rule = rule_of(SPOUSE, pattern)
        assert rule.text
        assert isinstance(facts("Ann Lee of Acme wed Tom Reed.", only(SPOUSE, [rule])), list)
