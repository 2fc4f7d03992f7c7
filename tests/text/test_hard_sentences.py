"""Kinds of sentence that extractors often get wrong."""

from dataclasses import replace

import pytest
from sentences import PURCHASE, SPOUSE, analyses, facts, names, ruleset

from relgraph.extraction.cues import MISREADINGS, find_cues
from relgraph.learning.constants import read_constants, weighed
from relgraph.learning.priors import general_traits, relation_priors
from relgraph.records import Relation
from relgraph.rules.cue import Symbol
from relgraph.rules.pairings import Pairings
from relgraph.rules.pattern import parse_pattern
from relgraph.rules.sentence_graph import SentenceGraph

pytestmark = pytest.mark.models

BORN = Relation("born", {"person": "PERSON", "place": "PLACE"}), "{person} was born in {place}"
BEGAN = Relation("began", {"org": "ORG", "date": "DATE"}), "{org} was founded in {date}"
CAPITAL = (
    Relation("seat", {"city": "PLACE", "land": "PLACE"}),
    "{city} is the capital city of {land}",
)
BOUGHT = PURCHASE, "{buyer} bought {target}", "{buyer}'s purchase of {target}"
WED = SPOUSE, "{person} married {spouse}", "{person} and {spouse} married"


@pytest.mark.parametrize(
    ("rules", "text", "expected"),
    [
        (
            BEGAN,
            "Orrin Corp and Halvard Ltd were founded in 1950 and 1962, respectively.",
            {("Orrin Corp", "1950"), ("Halvard Ltd", "1962")},
        ),
        (
            BEGAN,
            "Orrin Corp and Halvard Ltd were founded in 1950.",
            {("Orrin Corp", "1950"), ("Halvard Ltd", "1950")},
        ),
        (WED, "Ada Cole, Mary Hunt, Susan Park and Laura Shaw married last year.", set()),
        (WED, "Friends who married were Ada Cole, Mary Hunt, Susan Park and Laura Shaw.", set()),
        (WED, "ok so clara voss married tom reed.", {("clara voss", "tom reed")}),
        (WED, "Rene\u0301e Voss married Tom Reed.", {("Ren\u00e9e Voss", "Tom Reed")}),
        (WED, "Mia van As married Tom Reed.", {("Mia van As", "Tom Reed")}),
        (
            BORN,
            "Tom Reed led the class. A student said that he was born in Oslo.",
            {(None, "Oslo")},
        ),
        (BORN, "Tom Reed led the class. He said that he was born in Oslo.", {("Tom Reed", "Oslo")}),
        (BORN, 'Ada Cole laughed. "I was born in Oslo," she said.', {("Ada Cole", "Oslo")}),
        (BORN, 'Ada Cole laughed. "I was born in Oslo," said Tom Reed.', {("Tom Reed", "Oslo")}),
        (BOUGHT, "In 2015, Orrin Corp bought cratewise.", {("Orrin Corp", "cratewise")}),
        (CAPITAL, "They flew to Lima, the capital city of Peru.", {("Lima", "Peru")}),
        (
            BOUGHT,
            "Orrin Corp was among the mills bought by Halvard Ltd in its purchase of Selwyn Group.",
            {("Halvard Ltd", "Orrin Corp"), ("Halvard Ltd", "Selwyn Group")},
        ),
    ],
)
def test_the_facts_are_those_that_the_sentence_states(rules, text, expected):
    rules = ruleset(*rules)
    weights = {
        str(cue): weighed(general_traits(cue), read_constants().prior) for cue in MISREADINGS
    }
    found = facts(text, replace(rules, selections=(replace(*rules.selections, weights=weights),)))
    assert set(map(frozenset, names(found))) == set(map(frozenset, expected))


def test_a_modal_makes_a_deed_that_is_its_subject_hypothetical():
    rules = ruleset(PURCHASE, "a purchase of {target} by {buyer}")
    [fact] = facts("A purchase of Orrin Corp by Halvard Ltd could save jobs.", rules)
    assert fact.factuality == "hypothetical"


@pytest.mark.parametrize(
    ("text", "cue"),
    [
        ("Orrin Corp bought Halvard Ltd's one-fifth interest in the mill.", Symbol.PART()),
        ("Orrin Corp bought the paper mill of Halvard Ltd.", Symbol.OWNER("1")),
    ],
)
def test_what_someone_has_is_not_that_someone(text, cue):
    assert not facts(text, ruleset(*BOUGHT))
    pairings = Pairings(SentenceGraph(analyses(text)[0]))
    assert cue in find_cues(pairings.graph, PURCHASE, next(pairings.of(PURCHASE)))
    traits = relation_priors(PURCHASE, parse_pattern("{0} <subj buy.v >obj {1}"))
    assert read_constants().prior[traits[cue]] < 0
