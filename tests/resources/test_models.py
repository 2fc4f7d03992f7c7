"""Which weights answer, what their answers are kept under, and where they run."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
import torch
import transformers

from relgraph.entailment.options import engine_version, weights_path
from relgraph.errors import RelgraphError
from relgraph.records import digest
from relgraph.resources import devices, models, neural
from relgraph.resources.models import (
    ENTAILMENT_MODEL,
    PINS,
    QUESTION_MODEL,
    WORD_MODEL,
    model_version,
)
from relgraph.resources.neural import Answers, EntailmentModel, QuestionModel, WordModel

PAIR = ("Ann wed Bo.", "Ann is married.")
without_gpu = pytest.mark.skipif(
    torch.cuda.is_available() or torch.backends.mps.is_available(), reason="needs a failing GPU"
)


@pytest.fixture(autouse=True)
def nothing_loaded(monkeypatch):
    monkeypatch.setattr(neural, "_loaded", {})
    monkeypatch.setattr(devices, "_unusable", set())
    monkeypatch.delenv("RELGRAPH_DEVICE", raising=False)


def tiny_model(folder, seed):
    """Save an entailment model with random weights."""
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "ann", "wed", "bo"]
    transformers.BertTokenizer({word: n for n, word in enumerate(words)}).save_pretrained(folder)
    config = transformers.BertConfig(
        vocab_size=len(words),
        hidden_size=8,
        num_hidden_layers=1,
        num_attention_heads=1,
        intermediate_size=8,
        initializer_range=0.5,
        id2label={0: "entailment", 1: "other"},
    )
    torch.manual_seed(seed)
    transformers.BertForSequenceClassification(config).save_pretrained(folder)
    return str(folder)


def ask(name, answers=None):
    return EntailmentModel(name, answers).probabilities([PAIR])[0]


def python(script, *arguments, **settings):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.check_output(command, env=os.environ | settings, text=True).strip()


def first_release_answers(path):
    """Write a store as relgraph 0.1 did: under the digest of the bare name and the question."""
    rows = [
        (digest(ENTAILMENT_MODEL, *PAIR), "0.25"),
        (digest(QUESTION_MODEL, *PAIR), "[[0, 3, 0.5]]"),
        (digest(WORD_MODEL, "wed", ""), '"017f"'),
    ]
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE answers (question TEXT PRIMARY KEY, answer TEXT)")
        database.executemany("INSERT INTO answers VALUES (?, ?)", rows)
    return path


def test_an_upgrade_asks_nothing_anew_and_loads_no_model(tmp_path):
    script = f"""
import sys
from relgraph.entailment.options import engine_version
from relgraph.resources.models import *
from relgraph.resources.neural import *
answers = Answers(sys.argv[1])
teacher_version(), engine_version("combined"), engine_version("neural")
print(
    EntailmentModel(ENTAILMENT_MODEL, answers).probabilities([{PAIR}]),
    QuestionModel(QUESTION_MODEL, answers).answer([{PAIR}]),
    WordModel(WORD_MODEL, answers).vectors(["wed"])[0].hex(),
    {{"torch", "transformers", "huggingface_hub"}} & set(sys.modules),
)"""
    said = python(script, first_release_answers(tmp_path / "answers.sqlite"))
    assert said == "[0.25] [[[0, 3, 0.5]]] 017f set()"


def test_another_commit_gets_none_of_those_answers(tmp_path, monkeypatch):
    with closing(Answers(first_release_answers(tmp_path / "answers.sqlite"))) as answers:
        assert answers.get(models.answers_key(ENTAILMENT_MODEL), PAIR) == 0.25
        assert answers.get(models.answers_key(f"{ENTAILMENT_MODEL}@{'0' * 40}"), PAIR) is None
        before = (models.teacher_version(), engine_version("combined"), engine_version("neural"))
        moved = PINS[ENTAILMENT_MODEL]._replace(commit="1" * 40)
        monkeypatch.setitem(PINS, ENTAILMENT_MODEL, moved)
        assert answers.get(models.answers_key(ENTAILMENT_MODEL), PAIR) is None
    after = (models.teacher_version(), engine_version("combined"), engine_version("neural"))
    assert not set(before) & set(after)


@pytest.mark.models
def test_a_default_model_is_its_pinned_commit_with_its_pinned_weights(monkeypatch):
    pin = PINS[WORD_MODEL]
    model = WordModel(WORD_MODEL)
    assert len(model.vectors(["wed"])[0]) == 384
    assert model._parts[1].name_or_path.endswith(pin.commit)

    neural._loaded.clear()
    monkeypatch.setitem(PINS, WORD_MODEL, pin._replace(sha256="0" * 64))
    with pytest.raises(RelgraphError, match=r"wrong SHA-256\)\. Delete /"):
        WordModel(WORD_MODEL).vectors(["wed"])


@pytest.mark.models
def test_a_folders_answers_go_with_its_weights_and_not_its_name(tmp_path, monkeypatch):
    answers, folder = Answers(), tiny_model(tmp_path / "model", seed=1)
    engine = tmp_path / "engine.json"
    engine.write_text(
        json.dumps(json.loads(weights_path("combined").read_text()) | {"model": folder})
    )
    first, stamps = (
        ask(folder, answers),
        {engine_version(f"neural:{folder}"), engine_version(str(engine))},
    )
    shutil.copytree(folder, tmp_path / "copy")

    tiny_model(folder, seed=2)
    assert ask(folder, answers) != first
    assert not stamps & {engine_version(f"neural:{folder}"), engine_version(str(engine))}

    monkeypatch.setattr(neural, "_load", None)
    assert ask(str(tmp_path / "copy"), answers) == first


def test_an_unpinned_model_is_known_by_the_commit_in_the_hubs_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    stored, answers, said = tmp_path / "models--acme--nli", Answers(), []
    (stored / "refs").mkdir(parents=True)
    for seed, commit in enumerate(["a" * 40, "b" * 40]):
        tiny_model(stored / "snapshots" / commit, seed)
        (stored / "refs" / "main").write_text(commit)
        models._commit_of.cache_clear()  # as in a new process
        assert model_version("acme/nli") == f"acme/nli@{commit}"
        said.append(ask("acme/nli", answers))
    assert said[0] != said[1]
    assert ask(f"acme/nli@{'a' * 40}") == said[0]


def test_a_model_whose_weights_are_cut_short_gets_one_line(tmp_path):
    folder = tiny_model(tmp_path, seed=1)
    os.truncate(tmp_path / "model.safetensors", 1000)
    with pytest.raises(RelgraphError, match=r"^Cannot load the model [^\n]*$"):
        ask(folder)


@pytest.mark.parametrize("damage", ["'[0.2'", "''", "NULL", "CAST(x'ff' AS TEXT)", "'{}'", "'7'"])
def test_a_damaged_answer_is_asked_again_and_mended(tmp_path, monkeypatch, damage):
    folder, path = tiny_model(tmp_path / "model", seed=1), tmp_path / "answers.sqlite"
    with closing(Answers(path)) as answers:
        first = ask(folder, answers)
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(f"UPDATE answers SET answer = {damage}")
        assert ask(folder, answers) == first
        monkeypatch.setattr(neural, "_load", None)
        assert ask(folder, answers) == first


def test_answers_of_the_wrong_form_are_asked_again(tmp_path):
    folder, answers = tiny_model(tmp_path, seed=1), Answers()
    answers.put(model_version(folder), [(PAIR, [[0, "x"]]), (("wed", ""), "0g")])
    (spans,) = QuestionModel(folder, answers).answer([PAIR])
    assert spans and {len(span) for span in spans} == {3}
    assert len(WordModel(folder, answers).vectors(["wed"])[0]) == 8


@without_gpu
@pytest.mark.parametrize(("device", "backend"), [("cuda", torch.cuda), ("mps", torch.backends.mps)])
def test_a_gpu_that_cannot_run_the_model_gives_way_to_the_cpu(
    tmp_path, monkeypatch, caplog, device, backend
):
    first, second = (tiny_model(tmp_path / str(seed), seed) for seed in (1, 2))
    on_cpu = ask(first)
    neural._loaded.clear()
    monkeypatch.setattr(backend, "is_available", lambda: True)  # PyTorch then fails for real
    assert ask(first) == on_cpu
    assert ask(second) != on_cpu
    (note,) = (record.getMessage() for record in caplog.records if record.name == "relgraph")
    assert f"GPU ({device}: " in note and "on the CPU" in note and "\n" not in note


@without_gpu
def test_a_device_that_is_named_is_used_or_refused(tmp_path, monkeypatch, caplog):
    folder = tiny_model(tmp_path, seed=1)
    for wrong in ("gpu", "cuda:1", "mps"):
        monkeypatch.setenv("RELGRAPH_DEVICE", wrong)
        with pytest.raises(RelgraphError, match=rf"^RELGRAPH_DEVICE is '{wrong}'[^\n]*unset it.$"):
            ask(folder)
    monkeypatch.setenv("RELGRAPH_DEVICE", "CPU")
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    assert 0 < ask(folder) < 1
    assert "GPU" not in caplog.text


@pytest.mark.models
def test_a_program_that_imports_relgraph_keeps_spacys_use_of_torch():
    code = (
        "from relgraph.text.parsing.parsers import FAST, load_parser; load_parser(FAST);"
        "from thinc.compat import has_torch; assert has_torch"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
