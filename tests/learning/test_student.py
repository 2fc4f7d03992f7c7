import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relgraph.learning.student import Student


def fitted(rows, targets, trust, prior=lambda feature: (0.0, 1.0), directions=None):
    student = Student(rows, prior, directions or {})
    student.fit(np.array(targets, float), np.array(trust, float))
    return dict(zip(student.features, student.weights, strict=True)), student.predict()


def test_with_no_evidence_the_weights_are_the_priors():
    weights, predicted = fitted([["a", "b"]], [1], [0], lambda f: ({"a": 2, "b": -2}[f], 1.0))
    assert weights == {"a": 2, "b": -2} and predicted == pytest.approx([0.5])


def test_much_evidence_outweighs_a_prior_and_gives_the_observed_share():
    _, predicted = fitted([["a"]] * 4, [1, 1, 1, 0], [1000] * 4, lambda _: (-3.0, 1.0))
    assert predicted == pytest.approx([0.75] * 4, abs=0.01)


def test_the_credit_goes_to_the_feature_whose_prior_is_wider():
    weights, _ = fitted([["wide", "narrow"]], [1], [3], lambda f: (0.0, 2 if f == "wide" else 0.2))
    assert weights["wide"] > 10 * weights["narrow"] > 0


def test_what_is_learned_of_a_word_carries_over_to_one_like_it():
    directions = {
        "wed": np.array([1.0, 0]),
        "marry": np.array([0.9, 0]),
        "meet": np.array([0, 1.0]),
    }
    weights, _ = fitted([["wed"], ["marry"], ["meet"]], [1, 0, 0], [5, 0, 0], directions=directions)
    assert weights["wed"] > weights["marry"] > weights["meet"] == pytest.approx(0)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(st.sets(st.sampled_from("abcd"), min_size=1), st.booleans()), min_size=1))
def test_opposite_answers_give_opposite_weights(cases):
    rows, answers = [sorted(row) for row, _ in cases], [answer for _, answer in cases]
    yes, _ = fitted(rows, answers, [1] * len(rows))
    no, _ = fitted(rows, [not answer for answer in answers], [1] * len(rows))
    assert yes == pytest.approx({feature: -weight for feature, weight in no.items()}, abs=0.02)
