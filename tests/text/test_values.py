import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sentences import SPOUSE, analyses, ruleset

from relgraph.extraction.extractor import extract
from relgraph.records import Document
from relgraph.text.values import value_of


@pytest.mark.parametrize(
    ("text", "amount", "currency"),
    [
        ("$2.4 bln", 2_400_000_000, "USD"),
        ("$1.125 billion", 1_125_000_000, "USD"),
        ("£40m", 40_000_000, "GBP"),
        ("€1.234,50", 1234.5, "EUR"),
        ("Rs. 1,50,000", 150_000, "INR"),
        ("₹12 crore", 120_000_000, "INR"),
        ("HK$3 million", 3_000_000, "HKD"),
        ("76.55 mln dlrs", 76_550_000, "USD"),
        ("8 mln Swiss francs", 8_000_000, "CHF"),
        ("two million yen", 2_000_000, "JPY"),
        ("a million dollars", 1_000_000, "USD"),
        ("NOK 7.5 bn", 7_500_000_000, "NOK"),
        ("500 pesos", 500, None),
        ("$25 a share", 25, "USD"),
    ],
)
def test_money(text, amount, currency):
    assert value_of("MONEY", text) == {"amount": amount, "currency": currency}


@pytest.mark.parametrize(
    "text", ["$3 to 4 million", "millions of dollars", "half a million dollars", "an unknown sum"]
)
def test_what_is_not_one_amount_has_no_value(text):
    assert value_of("MONEY", text) is None


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(0, 10**15), st.text(max_size=30))
def test_a_number_is_read_back_and_no_text_is_an_error(number, noise):
    assert value_of("NUMBER", f"{number:,}") == value_of("PERCENT", f"{number}%") == number
    assert value_of("MONEY", noise) is None or "amount" in value_of("MONEY", noise)


@pytest.mark.models
@pytest.mark.parametrize(
    ("written", "label"),
    [
        ("$500,000", "MONEY"),
        ("NZ$4 million", "MONEY"),
        ("147.4 mln Canadian dlrs", "MONEY"),
        ("Rs 500 crore", "MONEY"),
        ("$18 a share", "MONEY"),
        ("18.7 per cent", "PERCENT"),
    ],
)
def test_an_amount_is_found_whole(written, label):
    text = f"Orrin Corp offered {written} for the mill."
    [analysis] = analyses(text)
    found = {(text[slice(*m.span(analysis.sentence))], m.label) for m in analysis.mentions}
    assert (written, label) in found


@pytest.mark.models
@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Eva Lind married Carl Moss on Monday.", "2020-03-02"),
        ("Eva Lind will marry Carl Moss on Monday.", "2020-03-09"),
        ("Eva Lind married Carl Moss last year.", "2019"),
        ("Eva Lind married Carl Moss on December 12.", "2019-12-12"),
        ("They met in 1995. Eva Lind married Carl Moss on December 12.", None),
    ],
)
def test_a_date_counts_from_the_documents(text, day):
    rules = ruleset(SPOUSE, "{person} married {spouse}")
    [fact] = extract([Document("d", text, metadata={"date": "2020-03-04"})], rules)
    assert fact.args["date"].value == day
