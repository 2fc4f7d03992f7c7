"""Word sense disambiguation, and the knowledge base that it runs on."""

import random
import re

import numpy as np
import pytest
from typer.testing import CliRunner

import relgraph
from relgraph.cli.main import app
from relgraph.errors import InputError, RelgraphError
from relgraph.semantics import wsd
from relgraph.semantics.sources import open_knowledge
from relgraph.semantics.walks import Walks
from relgraph.semantics.wordnet_base import gloss_links, open_wordnet_base

pytestmark = pytest.mark.models

TASK = """<corpus lang="en"><text id="d0"><sentence id="d0.s0">
<wf lemma="the" pos="DET">The</wf>
<instance id="t0" lemma="Bank" pos="NOUN">bank</instance>
<wf lemma="lend" pos="VERB">lent</wf>
<instance id="t1" lemma="zzyx" pos="NOUN">Zzyx</instance>
<wf lemma="money" pos="NOUN">money</wf>
<wf lemma="for" pos="ADP">for</wf>
<instance id="t2" lemma="mortgage" pos="NOUN">mortgages</instance>
</sentence></text></corpus>"""


@pytest.fixture(scope="module")
def wordnet():
    return open_wordnet_base()


def meaning(base, target, context=""):
    words = [tuple(word.split(".")) for word in f"{target} {context}".split()]
    tokens = [wsd.Token(word, place, wanted=place == 0) for place, word in enumerate(words)]
    (sense,) = wsd.disambiguate(base, [tokens])
    return sense if sense is None else base.synset_of(sense)


def test_the_knowledge_base_has_all_of_wordnet(wordnet):
    assert (len(wordnet.synsets), len(wordnet.words)) == (117_659, 155_287)
    assert wordnet.synsets_of(("marry", "v")) == ["marry.v.01", "marry.v.02"]


def test_a_definition_links_to_its_content_words(wordnet):
    # "the legal dissolution of a marriage"
    assert gloss_links(wordnet, ["divorce.n.01", "bn:00000001n"]).keys() == {"divorce.n.01"}
    linked = gloss_links(wordnet, ["divorce.n.01"])["divorce.n.01"]
    assert sorted(linked) == ["dissolution.n.01", "legal.a.01", "marriage.n.01"]
    # "a married woman" is itself a name for wife.
    assert "marry.v.01" in gloss_links(wordnet, ["wife.n.01"])["wife.n.01"]


@pytest.mark.parametrize(
    ("target", "context", "synset"),
    [
        ("bass.n", "fish.n lake.n trout.n catch.v", r"(sea_|freshwater_)?bass\.n\.0[18]"),
        ("mouse.n", "computer.n keyboard.n cursor.n screen.n", r"mouse\.n\.04"),
        ("mouse.n", "rat.n cheese.n tail.n", r"mouse\.n\.01"),
        ("plant.n", "", r"plant\.n\.01"),
        ("plant.n", "plant.n the.n", r"plant\.n\.01"),
    ],
)
def test_context_decides_and_else_frequency(wordnet, target, context, synset):
    assert re.fullmatch(synset, meaning(wordnet, target, context))


def test_an_unknown_word_has_no_sense(wordnet):
    assert meaning(wordnet, "zzyx.n", "fish.n") is None
    assert wsd.disambiguate(wordnet, [[]]) == []


def test_a_synset_is_closer_to_related_words(wordnet):
    synsets = np.array([wordnet.synset_numbers["widow.n.01"]])
    words = np.array([wordnet.find((word, "n")) for word in ("husband", "carburetor")])
    ((husband, carburetor),) = Walks(wordnet, synsets, words).closeness(synsets, words)
    assert husband > 1 > carburetor


def test_texts_do_not_affect_each_other(wordnet, monkeypatch):
    chance = random.Random(0)
    words = [tuple(word.rsplit(".", 1)) for word in chance.sample(wordnet.words, 400)]
    texts = [[wsd.Token(word, n, True) for n, word in enumerate(words[i::4])] for i in range(4)]
    together = wsd.disambiguate(wordnet, texts)
    monkeypatch.setattr(wsd, "_BATCH_TOKENS", 1)
    assert wsd.disambiguate(wordnet, texts) == together
    for token, sense in zip((t for text in texts for t in text), together, strict=True):
        assert sense in wordnet.senses_of(wordnet.find(token.word))


def test_the_command_needs_no_workspace(tmp_path, monkeypatch):
    monkeypatch.setenv("RELGRAPH_HOME", str(tmp_path / "home"))
    (tmp_path / "task.data.xml").write_text(TASK)
    result = CliRunner().invoke(app, ["wsd", str(tmp_path / "task.data.xml")])
    assert result.stdout == "t0 bank%1:14:00::\nt2 mortgage%1:21:00::\n"
    assert "Left out 1 " in result.stderr
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<corpus/>", "no word to disambiguate"),
        (TASK.replace('lemma="zzyx" ', ""), "'t1' needs an id, a lemma and a pos"),
        (TASK[:-20], "not well-formed"),
    ],
)
def test_a_bad_task_is_refused(tmp_path, text, cause):
    (tmp_path / "task.xml").write_text(text)
    with pytest.raises(InputError, match=cause):
        relgraph.disambiguate_file(relgraph.Workspace(tmp_path), tmp_path / "task.xml")


def test_sources_can_be_chosen_among_those_loaded(tmp_path):
    assert open_knowledge(tmp_path).links.keys() == {"pointers", "definitions", "examples"}
    assert open_knowledge(tmp_path, ["WordNet"]).links.keys() == {"pointers"}
    with pytest.raises(RelgraphError, match="syntagnet is not loaded"):
        open_knowledge(tmp_path, ["wordnet,syntagnet"])
    with pytest.raises(RelgraphError, match="Choose from"):
        open_knowledge(tmp_path, ["wikipedia"])


def test_f1_on_the_all_words_tasks(shared_data, tmp_path):
    right = instances = 0
    for task in (shared_data / "wsd").glob("*.data.xml"):
        lines = task.with_name(task.name.replace("data.xml", "gold.key.txt")).read_text()
        gold = {instance: keys for instance, *keys in map(str.split, lines.splitlines())}
        answers = relgraph.disambiguate_file(relgraph.Workspace(tmp_path), task)
        right += sum(key in gold[instance] for instance, key in answers)
        instances += len(gold)
    assert right / instances >= 0.675
