"""After `forget`, nothing that relgraph writes has the document's text."""

import zipfile
from pathlib import Path

import pytest
from projects import RELATIONS, A, B, plain_edges, rows, write_corpus

import relgraph
from relgraph import Document, Workspace
from relgraph.extraction.attestation import unattested
from relgraph.pipeline.inputs import forgetting
from relgraph.store.library import documents, lessons
from relgraph.store.server.lifecycle import Server

SECRET = "Zebulon Quist bamboozled Ottilie Ek. Zebulon Quist, a xylographer, married Ottilie Ek."
WORDS = ("zebulon", "ottilie", "bamboozl", "xylographer")


def leaks(content):
    return [word for word in WORDS if word.encode() in content.lower()]


def exports(workspace):
    relgraph.export_rules(workspace, "rules.jsonl")
    relgraph.export_graph(workspace, "graph.graphml")
    relgraph.export_facts(workspace, "facts.csv")
    relgraph.write_report(workspace, "report.html")
    names = ("rules.jsonl", "graph.graphml", "facts.csv", "report.html")
    return b"".join(Path(name).read_bytes() for name in names)


def backed_up(workspace):
    relgraph.backup(workspace, "backup.zip")
    with zipfile.ZipFile("backup.zip") as archive:
        return b"".join(map(archive.read, archive.namelist()))


@pytest.fixture
def with_secret(project):
    corpus = ["a.jsonl", "b.jsonl", Document("secret", SECRET)]
    relgraph.run(project, corpus, "relations.toml", teacher="none")
    return project


def test_no_export_has_its_words_and_the_other_facts_stay(with_secret):
    others = [fact for fact in relgraph.read_facts(with_secret) if fact.document != "secret"]
    assert len(leaks(exports(with_secret))) == len(WORDS)
    with_secret.graph.run_text("MATCH (n:Fact|Entity|Sentence|Rule) SET n.seen = true", write=True)
    relgraph.forget(with_secret, "secret")
    assert not leaks(backed_up(with_secret)) and not leaks(exports(with_secret))
    assert not leaks(str(with_secret.graph.run_text("MATCH (n:SetAside) RETURN n").rows).encode())
    relgraph.extract(with_secret)
    assert list(relgraph.read_facts(with_secret)) == others


def test_only_what_no_sentence_has_is_unlearned(with_secret):
    library = with_secret.library
    features = set(lessons.learning_of(library, "spouse").lesson.weights)
    assert len(features) > 20 and not unattested(features, documents.parsed_documents(library))
    relgraph.forget(with_secret, "secret")
    gone = features - set(lessons.learning_of(library, "spouse").lesson.weights)
    assert gone and all(leaks(feature.encode()) for feature in gone)


def test_a_rule_with_a_verdict_stays_and_is_named(with_secret):
    relgraph.add_rule(with_secret, "{person} bamboozled {spouse}")
    relgraph.forget(with_secret, "secret")
    assert "{person} bamboozled {spouse} stays" in with_secret.progress.notes
    relgraph.withdraw_verdict(with_secret, "{person} bamboozled {spouse}")
    assert not leaks(exports(with_secret))


@pytest.mark.parametrize("then", ["forget", "export"])
def test_a_forget_that_was_cut_short_is_finished(with_secret, monkeypatch, then):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(forgetting, "refresh_graph_facts", lambda workspace: 1 / 0)
        relgraph.forget(with_secret, "secret")
    if then == "forget":
        relgraph.forget(with_secret, "secret")
        assert not rows(with_secret.graph, "MATCH (d:Document {id: 'secret'}) RETURN d.id")
    assert not leaks(exports(with_secret))
    with pytest.raises(relgraph.RelgraphError, match="nothing was forgotten"):
        relgraph.forget(with_secret, "secret")


EVERY_TYPE = """
CREATE (:`My own`:Odd {
  text: 'é\\n', whole: 9007199254740993, part: 1.0, flags: [true, false], none: [], bytes: $bytes,
  days: [date('2020-03-02')], time: time('12:00:01.123456789+01:00'), local: localtime('23:59'),
  zoned: datetime('2020-07-01T12:00:00.000000001[Europe/Oslo]'),
  fixed: datetime('2020-07-01T12:00-03:30'),
  naive: localdatetime('2020-07-01T12:00'), span: duration('P1Y2M3DT4.000000005S'),
  back: duration('-PT0.5S'), flat: point({x: 1, y: 2}),
  place: point({latitude: 1, longitude: 2, height: 3})
})-[:`a b` {weight: 0.5}]->({unlabelled: true})
"""
AS_TEXT = """
MATCH (n:Odd)-[e]->(other) UNWIND keys(n) AS key
RETURN key, valueType(n[key]), toStringOrNull(n[key]), type(e), e.weight, other.unlabelled
"""


@pytest.mark.neo4j
@pytest.mark.slow
def test_a_backup_has_the_whole_graph_and_no_deleted_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("relations.toml").write_text(RELATIONS)
    corpus = write_corpus(Path("corpus.jsonl"), A | B | {"secret": SECRET})
    try:
        with Workspace("first", workers=1) as first, Workspace("second") as second:
            relgraph.load_wordnet(first, needed=True)
            relgraph.run(first, corpus, "relations.toml", teacher="none")
            first.graph.run_text(EVERY_TYPE, {"bytes": b"\x00\xff"}, write=True)
            first.graph.run_text("CREATE TEXT INDEX mine FOR (n:Odd) ON (n.text)", write=True)
            assert leaks(backed_up(first))
            relgraph.forget(first, "secret")
            assert not leaks(backed_up(first))
            relgraph.restore(second, "backup.zip")
            for query in (
                AS_TEXT,
                "MATCH (n:Odd) RETURN n.days[0], n.flags[1], size(n.none)",
                "MATCH (a)-[e]->(b) RETURN a.key, type(e), b.key, count(*)",
                "SHOW INDEXES YIELD name, type WHERE type <> 'LOOKUP' RETURN name, type",
            ):
                assert rows(second.graph, query) == rows(first.graph, query)
            assert plain_edges(second.graph) == plain_edges(first.graph) != set()
            assert second.graph.address.password != first.graph.address.password
    finally:
        for home in ("first", "second"):
            Server(tmp_path / home).stop()
