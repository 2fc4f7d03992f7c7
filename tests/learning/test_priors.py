import pytest

from relgraph.learning.priors import relation_priors
from relgraph.records import Relation
from relgraph.rules.cue import Symbol
from relgraph.rules.pattern import Item, parse_pattern

pytestmark = pytest.mark.models


@pytest.mark.parametrize(
    ("says", "cue", "is_doubted"),
    [
        ("{a} is the designer of {b}", Symbol.PLAN, True),
        ("{a} signed with {b}", Symbol.PLAN, False),
        ("{a} is a community of {b}", Symbol.PART, True),
        ("{a} has units in {b}", Symbol.PART, False),
    ],
)
def test_only_a_whole_word_makes_a_near_miss_the_relations_topic(says, cue, is_doubted):
    relation = Relation("link", {"a": "ORG", "b": "ORG"}, (says,))
    assert (cue() in relation_priors(relation, None)) == is_doubted


@pytest.mark.parametrize(
    ("verb", "said", "is_deed"),
    [
        ("acquire", "acquired", True),
        ("take_over", "took over", True),
        ("control", "controls", False),
    ],
)
def test_being_owned_tells_of_no_deed_whatever_its_verb(verb, said, is_deed):
    relation = Relation("link", {"a": "ORG", "b": "ORG"}, (f"{{a}} {said} {{b}}",))
    weights = relation_priors(relation, parse_pattern(f"{{0}} <subj {verb}.v >obj {{1}}"))
    assert (Symbol.ITEM(Item("own", "v")) in weights) == is_deed
