from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relgraph.limits import MAX_SENTENCE_CHARS
from relgraph.text.parsing.sentences import split_sentences, tidy
from relgraph.text.parsing.titles import find_titles

PIECES = [
    "Ann",
    " ",
    "\n",
    "\r\n",
    ". ",
    "Inc.",
    '"',
    "(",
    ")",
    "<AB>",
    "🙂",
    "THE",
    "is a",
    "ß",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Ida Moe met J. R. Holt at Vale Inc. in May. ", "She left."],
        ["They work for Vale Inc. ", "The pay is good."],
        ['"Who knows?" she said. ', "Nobody did."],
        ["VALE BUYS MILL\n  ", "Vale Corp said it has bought the last paper mill of\n  Orrin Co."],
        [
            "VALE BUYS MILL\n  ",
            "Vale Paper\n  Holdings Inc said it has bought the last mill in town.",
        ],
        ["Orrin bought it from Vale Corp. ", "Pike bought the rest."],
        ["They met Vale Corp. Chairman Bo Li said nothing."],
        ["Early life\n", "Moe grew up in Bergen.\r\n\r\n", "later she moved"],
        ["He was a painter.", "Moe was his pupil."],
    ],
)
def test_splits_as_a_reader_would(sentences):
    text = "".join(sentences)
    assert [text[a:b] for a, b in split_sentences(text)] == [one.strip() for one in sentences]


def test_text_with_no_stop_is_cut_into_bounded_pieces():
    text = "word " * 5000
    spans = split_sentences(text)
    assert max(end - start for start, end in spans) <= MAX_SENTENCE_CHARS
    assert " ".join(text[a:b] for a, b in spans) == text.strip()


@settings(derandomize=True, max_examples=300)
@given(TEXTS)
def test_sentences_cover_the_text_and_tidying_keeps_offsets(text):
    spans = split_sentences(text)
    assert "".join("".join(text[a:b].split()) for a, b in spans) == "".join(text.split())
    for start, end in spans:
        tidied = tidy(text, (start, end))
        assert len(tidied) == end - start
        assert all(
            a.outer[1] <= b.outer[0] for a, b in pairwise(find_titles(tidied, text[start:end]))
        )


def test_a_headline_takes_its_case_from_the_story():
    text = "VALE <VLE> BUYS MILL\n  Vale Corp said it bought a mill."
    assert tidy(text, split_sentences(text)[0]).split() == ["Vale", "buys", "mill"]


@pytest.mark.parametrize(
    ("sentence", "titles"),
    [
        ('She sang "Let the Rain In" twice.', ["Let the Rain In"]),
        ("Come Down Slowly is the second album by Ida Moe.", ["Come Down Slowly"]),
        ("He starred in the film Harbour of Glass.", ["Harbour of Glass"]),
        ('"We are glad to be here," she said.', []),
        ("Ida Moe is a film director.", []),
    ],
)
def test_finds_titles(sentence, titles):
    assert [sentence[slice(*title.inner)] for title in find_titles(sentence, sentence)] == titles
