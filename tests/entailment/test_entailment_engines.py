"""The alignment, neural and combined engines, and the `rte` commands."""

import json
import random

import pytest
from sklearn.metrics import average_precision_score
from typer.testing import CliRunner

from relgraph.api.pairs import judge_pairs, train_engine
from relgraph.cli.main import app
from relgraph.entailment.engines import load_engine
from relgraph.entailment.lexical import LexicalResources
from relgraph.entailment.questions import Question
from relgraph.entailment.shallow_parse import parse_of_rule, parse_shallowly
from relgraph.errors import RelgraphError
from relgraph.loaders.meteor import Paraphrase
from relgraph.loaders.pairs import Pair, read_pairs
from relgraph.loaders.verbocean import VerbRelation
from relgraph.records import Relation
from relgraph.rules.pattern import parse_pattern
from relgraph.rules.wording import pattern_text

pytestmark = pytest.mark.models

MARRY = "{a} married {b}"


def judge(premise, hypothesis, engine="adapted", lexicon=None):
    return load_engine(engine, lexicon).judge([Question(premise, hypothesis)])[0]


@pytest.mark.parametrize(
    "text",
    [
        "{a} bought {b}",
        "{b} was bought by {a}",
        "{b}, bought by {a}",
        "{a} is the buyer of {b}",
        "the buyer of {b} is {a}",
        "{b}'s buyer is {a}",
        "{b} founder {a}",
        "{a}'s purchase of {b}",
        "{b}'s purchase by {a}",
        "the purchase of {b} by {a}",
    ],
)
def test_the_slot_that_acts_is_found_whatever_the_wording(text):
    assert {slot: link.kind for slot, link in parse_shallowly(text).links.items()} == {
        "{a}": "subject",
        "{b}": "object",
    }


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{a} took over {b}", [("take_over", "v")]),
        ("{a} lived in {b}", [("live", "v")]),
        ("{a} is found in {b}", [("find", "v")]),
        ("{a} founded {b}", [("found", "v")]),
        ("{a} is the former head of {b}", [("former", "a"), ("head", "n")]),
        ("{a} … is a <person> of {b}", [("<person>", "n")]),
    ],
)
def test_content_words(text, words):
    assert list(parse_shallowly(text).words) == words


@pytest.mark.parametrize(
    ("premise", "hypothesis", "reason"),
    [
        ("{a} wed {b}", MARRY, "wed → marry (synonym)"),
        ("{a} was divorced from {b}", MARRY, "divorce → marry (entailment)"),
        ("{a} is the wife of {b}", "{a} is the spouse of {b}", "wife → spouse (hypernym)"),
        ("{a} is the spouse of {b}", "{a}'s marriage to {b}", "spouse → marriage (holonym)"),
        ("{a}'s marriage to {b}", MARRY, "marriage → marry (derivation)"),
        ("{b} was bought by {a}", "{a} acquired {b}", "buy → acquire (hypernym)"),
        ("{a} secretly married {b}", MARRY, "marry (lemma)"),
    ],
)
def test_one_lexical_step_entails_and_is_the_reason(premise, hypothesis, reason):
    judgement = judge(premise, hypothesis)
    assert judgement.probability >= 0.5
    assert judgement.reason == reason


@pytest.mark.parametrize(
    ("premise", "hypothesis"),
    [
        ("{a} loved {b}", MARRY),
        ("{a} was in a relationship with {b}", MARRY),
        (MARRY, "{a} divorced {b}"),
        ("{a} is the wife of {b}", MARRY),  # three steps: the graph's work
        ("{b} bought {a}", "{a} bought {b}"),
        ("{a} was bought by {b}", "{a} acquired {b}"),
        ("{a} sold {b}", "{a} bought {b}"),
        ("{a} never married {b}", MARRY),
        ("{a} didn't marry {b}", MARRY),
        ("{a} might marry {b}", MARRY),
        ("{a} planned to marry {b}", MARRY),
        ("{a} married the son of {b}", MARRY),
        ("{a}'s sister married {b}", MARRY),
        ("{a} married", MARRY),
        ("{a} and {b} were acquired", "{a} acquired {b}"),
        ("{a} bought from {b}", "{a} bought {b}"),
    ],
)
def test_alignment_refuses(premise, hypothesis):
    assert judge(premise, hypothesis).probability < 0.5


def test_the_original_aligner_knows_only_first_senses():
    pair = "{a} led {b}", "{a} headed {b}"
    assert judge(*pair, "original").reason == ""
    assert judge(*pair, "adapted").reason == "lead → head (synonym)"


def test_the_original_aligner_also_aligns_auxiliaries():
    pair = "{a} was in {b}", "{a} existed in {b}"
    assert judge(*pair, "adapted").reason == ""
    assert judge("{a} had {b}", "{a} has {b}", "original").reason == "have (lemma)"


def test_verbocean_and_paraphrases_add_alignments():
    idiom, stronger = "{a} got hitched to {b}", "{a} trounced {b}"
    lexicon = LexicalResources(
        [idiom, MARRY],
        [VerbRelation("trounce", "stronger-than", "play", 12.0)],
        [Paraphrase("got hitched", "married", 0.4), Paraphrase("perished", "died", 0.6)],
    )
    assert "VerbOcean" in judge(stronger, "{a} played {b}", lexicon=lexicon).reason
    assert "paraphrase" in judge(idiom, MARRY, lexicon=lexicon).reason
    assert judge(idiom, MARRY, lexicon=lexicon).probability > judge(idiom, MARRY).probability
    assert list(lexicon.paraphrases) == ["got hitched"]


def test_a_filler_spelled_out_counts_as_its_slot():
    question = Question.from_pair(Pair("{a} grows {b}", "{a} grows an olive", "The farm", "Olives"))
    assert question.templates() == ("{a} grows {b}", "{a} grows an {b}")
    assert question.sentences() == ("The farm grows Olives.", "The farm grows an olive.")


def test_any_text_gets_a_probability():
    chance = random.Random(1)
    pieces = ["{a}", "{b}", "{", "}", "'s", "by", "…", "*", "<x>", "was", "wed", "é", ",", "_", ""]
    for _ in range(500):
        texts = (" ".join(chance.choices(pieces, k=chance.randrange(7))) for _ in "ph")
        assert 0 <= judge(*texts, chance.choice(["adapted", "original"])).probability <= 1


@pytest.mark.parametrize("engine", ["combined", "neural"])
def test_the_papers_examples_with_a_model(engine):
    examples = {
        ("{a} is the widow of {b}", MARRY): True,
        ("{a} is divorced from {b}", MARRY): True,
        ("{a} wed {b}", MARRY): True,
        ("{a} loves {b}", MARRY): False,
        ("{a} is in a relationship with {b}", MARRY): False,
        (MARRY, "{a} divorced {b}"): False,
    }
    judgements = judge_pairs([Pair(*pair) for pair in examples], engine)
    assert [each.probability >= 0.5 for each in judgements] == list(examples.values())


def test_a_score_does_not_depend_on_the_other_rows():
    pair = Pair("{a} is widely sold in {b}", "{a} is sold in {b}", "Tea", "Japan")
    others = [Pair(pair.hypothesis, pair.premise, "Tea", "Japan"), Pair(MARRY, "{a} met {b}")]
    (alone,) = judge_pairs([pair])
    reverse, _, among = judge_pairs([*others, pair])
    assert among.probability == pytest.approx(alone.probability, abs=0.02)
    assert alone.probability > 0.5 > reverse.probability


def test_alignment_beats_chance_on_levy_holt(shared_data):
    pairs = read_pairs(shared_data / "entailment" / "levyholt-dev.tsv")
    scores = [each.probability for each in judge_pairs(pairs, "adapted")]
    assert average_precision_score([pair.label for pair in pairs], scores) > 0.45  # chance: 0.20


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.setenv("RELGRAPH_HOME", str(tmp_path / "workspace"))
    return lambda *words: CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


def test_rte_prints_a_line_a_row_and_ignores_labels(command, tmp_path):
    path = tmp_path / "pairs.tsv"
    rows = [f"{{a}} wed {{b}}\t{MARRY}\t?", f"{{a}} met {{b}}\t{MARRY}\t1"]
    path.write_text("\n".join(["premise\thypothesis\tlabel", *rows, rows[0]]))
    first, second, third = map(float, command("rte", path, "--engine", "adapted").stdout.split())
    assert first == third > 0.5 > second


def test_retraining_learns_the_users_own_labels(command, tmp_path):
    general = {"bought": "acquired", "murdered": "killed", "whispered to": "spoke to"}
    rows = ["premise\thypothesis\tlabel"]
    for narrow, wide in [*general.items()] * 20:
        rows += [f"{{a}} {narrow} {{b}}\t{{a}} {wide} {{b}}\t0"]
        rows += [f"{{a}} {wide} {{b}}\t{{a}} {narrow} {{b}}\t1"]
    pairs, weights = tmp_path / "pairs.tsv", tmp_path / "contrary.json"
    pairs.write_text("\n".join(rows))
    command("train-rte", pairs, "--engine", "adapted", "--out", weights)
    unseen = "{a} sprinted to {b}", "{a} ran to {b}"
    assert judge(*unseen).probability > 0.5 > judge(*unseen, str(weights)).probability


def test_the_combined_engine_can_be_retrained(tmp_path):
    pairs = [Pair("{a} wed {b}", MARRY, label=True), Pair("{a} met {b}", MARRY, label=False)]
    train_engine(pairs * 5, tmp_path / "mine.json")
    wed, met = judge_pairs(pairs, str(tmp_path / "mine.json"))
    assert wed.probability > 0.5 > met.probability


@pytest.mark.parametrize(
    ("engine", "labels", "message"),
    [
        ("adapted", [True, None], "no label"),
        ("adapted", [True, True], "labelled 0"),
        ("neural", [True, False], "no weights"),
        ("psychic", [True, False], "Unknown engine"),
    ],
)
def test_training_says_what_is_wrong(tmp_path, engine, labels, message):
    with pytest.raises(RelgraphError, match=message):
        train_engine([Pair(MARRY, MARRY, label=each) for each in labels], tmp_path / "w", engine)
    assert not (tmp_path / "w").exists()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("premise\thypothesis", "not a file of weights"),
        ("[]", "not a file of weights"),
        (json.dumps({"aligner": "adapted", "weights": {"bias": "0"}}), "not a file of weights"),
        (json.dumps({"format": 99}), "upgrade"),
    ],
)
def test_a_bad_file_of_weights_is_named(tmp_path, content, message):
    (tmp_path / "weights.json").write_text(content)
    with pytest.raises(RelgraphError, match=f"weights.json.*{message}"):
        load_engine(str(tmp_path / "weights.json"))


@pytest.mark.parametrize(
    ("pattern", "words", "kinds"),
    [
        ("{0} <obj buy.v >subj {1}", [("buy", "v")], {"{b}": "subject", "{a}": "object"}),
        ("{0} <poss wife.n <is {1}", [("wife", "n")], {"{b}": "subject", "{a}": "object"}),
        ("{0} <subj wed.v >subj {1}", [("wed", "v")], {"{a}": "and", "{b}": "and"}),
        ("{0} <mod bear.n >in {1}", [("bear", "n")], {"{a}": "subject", "{b}": "in"}),
    ],
)
def test_a_rule_is_read_off_its_pattern(pattern, words, kinds):
    relation, parsed = Relation("r", {"a": "ANY", "b": "ANY"}), parse_pattern(pattern)
    parse = parse_of_rule(parsed, pattern_text(parsed, relation), relation)
    assert list(parse.words) == words
    assert [(slot, link.kind) for slot, link in parse.links.items()] == list(kinds.items())
