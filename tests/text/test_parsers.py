import numpy as np
import pytest

from relgraph.errors import RelgraphError
from relgraph.text.parsing.parse import parse_texts, unpack
from relgraph.text.parsing.parsers import ACCURATE, FAST, load_parser, parser_named

pytestmark = pytest.mark.models

TEXTS = [
    "Mary Hunt bought the mill from Orrin Group.",
    "Tom Reed left the city with Mary Hunt.",
    "It rained.",
    "After the war, which had ruined him, Paul Gray (born 1901) moved to Lima and taught.",
]


def test_a_parse_does_not_depend_on_the_other_sentences():
    assert parse_texts(TEXTS, ACCURATE) == [parse_texts([text], ACCURATE)[0] for text in TEXTS]


def test_the_converted_model_tags_links_and_finds_names():
    [sentence] = unpack(parse_texts(TEXTS[:1], ACCURATE)[0])
    assert " ".join(sentence.deps) == "compound nsubj ROOT det dobj prep compound pobj punct"
    assert sentence.lemmas[2] == "buy"
    assert [label for *_, label in sentence.entities] == ["PERSON", "ORG"]


def test_a_sentence_longer_than_the_encoders_window_is_read_to_its_end():
    text = "The goods were " + "boxes, nails, ropes, " * 90 + "and they went to Peru."
    [sentence] = unpack(parse_texts([text], ACCURATE)[0])
    assert len(sentence.words) > 512 and np.mean([tag == "NNS" for tag in sentence.tags]) > 0.45
    assert sentence.entities[-1] == [len(sentence.words) - 2, len(sentence.words) - 1, "GPE"]


def test_a_parser_has_one_stored_name():
    names = ["accurate", "en_core_web_trf", "fast", FAST]
    assert list(map(parser_named, names)) == [ACCURATE, ACCURATE, FAST, FAST]


def test_a_pipeline_that_cannot_be_loaded_is_refused_in_one_line(tmp_path):
    with pytest.raises(RelgraphError, match=r"^Cannot load the parser .*\.$"):
        load_parser(str(tmp_path))
