import pytest

from relgraph.learning.priors import relation_priors
from relgraph.records import Relation
from relgraph.rules.cue import Symbol

pytestmark = pytest.mark.models


@pytest.mark.parametrize(
    ("says", "cue", "is_doubted"),
    [
        ("{a} is the designer of {b}", Symbol.PLAN, True),
        ("{a} signed with {b}", Symbol.PLAN, False),
        ("{a} is a stockist of {b}", Symbol.PART, True),
        ("{a} has shares in {b}", Symbol.PART, False),
    ],
)
def test_only_a_whole_word_makes_a_near_miss_the_relations_topic(says, cue, is_doubted):
    relation = Relation("link", {"a": "ORG", "b": "ORG"}, (says,))
    assert (cue() in relation_priors(relation, None)) == is_doubted
