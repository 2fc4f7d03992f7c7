import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relgraph.errors import RelgraphError
from relgraph.rules.cue import Symbol, parse_feature
from relgraph.rules.pattern import Item, parse_pattern
from relgraph.rules.version_1_cues import upgraded_weights

SAMPLES = Path(__file__).parents[1] / "samples"
WORDS = st.text("ab ,()'@{=", max_size=8)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sampled_from([Symbol.FOLLOWS, Symbol.PRECEDES, Symbol.NAMED]), WORDS)
def test_any_words_survive_the_written_form(symbol, words):
    for cue in (symbol("0", words), Symbol.KIND("0", symbol("0", words)), Symbol.BETWEEN(words)):
        assert parse_feature(str(cue)) == cue


@pytest.mark.parametrize("text", ["", "follows(0)", "any_match()", "cue: any match", "kind(0, x)"])
def test_what_is_no_cue_is_refused(text):
    with pytest.raises(RelgraphError, match="no cue"):
        parse_feature(text)


@pytest.mark.parametrize(
    ("sentence", "cue"),
    [
        ("cue: path has buy.v >obj", Symbol.LINK_FROM(Item("buy", "v"), ">obj")),
        ("cue: path has @person", Symbol.ITEM(Item("@person"))),
        ("cue: path has chief", Symbol.DETAIL("chief")),
        ("cue: either role follows ", Symbol.FOLLOWS("either", "")),
        ("cue: role 0 is an unresolved 'he'", Symbol.UNRESOLVED("0", "he")),
        ("cue: another like role 1 stands between", Symbol.RIVAL_BETWEEN("1")),
        ("cue: for stands between", Symbol.BETWEEN("for")),
        ("cue: NAME for ORG", Symbol.MISTYPED("NAME", "ORG")),
        ("cue: ORG <poss WORK", Symbol.TYPED_LINKS("ORG", "<poss", "WORK")),
        ("cue: ORG  WORK", Symbol.TYPED_LINKS("ORG", "", "WORK")),
        ("cue: under 4 words apart", Symbol.DISTANCE("4", "")),
        ("kind: role 1", Symbol.KIND_BIAS("1")),
        ("kind: role 1 is a film", Symbol.KIND("1", Symbol.DESCRIBED_AS("1", "film"))),
        ("kind: role 1 in = {0} , {1}", Symbol.KIND("1", parse_pattern("= {0} , {1}"))),
    ],
)
def test_a_cue_of_format_1_keeps_its_weight(sentence, cue):
    assert upgraded_weights({sentence: 0.5}) == {str(cue): 0.5}


def test_no_weight_of_the_released_sample_is_lost():
    lines = (SAMPLES / "version_1" / "rules.jsonl").read_text().splitlines()
    weights = [line["cues"] for line in map(json.loads, lines) if "cues" in line]
    assert any(weights)
    for each in weights:
        assert len(set(map(parse_feature, upgraded_weights(each)))) == len(each)
