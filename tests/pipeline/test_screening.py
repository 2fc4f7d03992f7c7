"""A corpus that is larger than the sample which the accurate parser always reads."""

from dataclasses import replace

import pytest
from projects import plain_edges
from sentences import SPOUSE, rule_of

import relgraph
from relgraph.extraction.extractor import Extractor
from relgraph.extraction.screen import cut_off, fitted
from relgraph.pipeline import parsing
from relgraph.records import Document
from relgraph.rules.ruleset import RuleSet, Selection
from relgraph.store.library import documents
from relgraph.text.parsing import drafts
from relgraph.text.parsing.parse import unpack
from relgraph.text.parsing.parsers import ACCURATE
from relgraph.text.prose import Prose

pytestmark = pytest.mark.models

IDLE = "The weather stayed mild all week."
TEXT = f"Ida Brandt is a poet. {IDLE} She married Carl Moss. Eva Lind courted Paul Roth."


def read_accurately(workspace):
    return {
        document.text[sentence.start : sentence.end]
        for document, blob in documents.parsed_documents(workspace.library)
        for sentence in unpack(blob)
        if not sentence.is_rough
    }


def test_only_what_may_hold_a_fact_is_read_accurately(project, monkeypatch):
    monkeypatch.setattr(parsing, "sample_share", lambda *_: 0.0)
    relgraph.run(project, [Document("d", TEXT)], "relations.toml", teacher="none")
    assert read_accurately(project) >= {"She married Carl Moss."}
    assert IDLE not in read_accurately(project)
    assert ("SPOUSE", "Carl Moss", "Ida Brandt") in plain_edges(project.graph)

    relgraph.add_rule(project, "{person} courted {spouse}")
    assert ("SPOUSE", "Eva Lind", "Paul Roth") in plain_edges(project.graph)


def test_a_workspace_keeps_its_parser(project):
    relgraph.run(project, [Document("d", TEXT)], "relations.toml", teacher="none", parser="fast")
    relgraph.run(project, relearn=True)
    assert relgraph.active_rules(project).parser == "en_core_web_md"


def test_a_rule_with_no_word_does_not_have_everything_read():
    rules = RuleSet((Selection(SPOUSE, {rule_of(SPOUSE, "= {0} & {1}"): 0.9}),), ACCURATE)
    draft = drafts.Draft.of(Prose.of(Document("d", f"{IDLE} Photo of Ida Brandt & Carl Moss.")))
    drafts.read([draft], drafts.Draft.unread, ACCURATE, roughly=True)
    assert Extractor(rules).worth_reading(draft) == [1]
    assert Extractor(replace(rules, threshold=0.1)).worth_reading(draft) == [0, 1]


def test_a_corpus_with_hard_facts_lowers_the_cut_off():
    scores = [-score / 10 for score in range(1000)]
    assert 0 < sum(score < cut_off(scores) for score in scores) <= 10
    assert cut_off([2.0] * 1000) == fitted().cut_off and cut_off([-20.0, 2.0]) < -20


def test_the_sample_of_a_large_corpus_grows_with_the_relations():
    assert drafts.sample_share(drafts.SMALL_CORPUS, 1) == 1
    assert [drafts.sample_share(3_000_000, count) for count in (1, 2, 50)] == [0.1, 0.2, 0.5]
