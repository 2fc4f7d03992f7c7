"""Servers that drop connections, that limit the graph's size, or that mistype edges."""

import itertools
import re
from contextlib import closing

import neo4j
import pytest
from projects import Heard, facts_snapshot, plain_edges, rows, snapshot
from relay import Relay

import relgraph
from relgraph import Workspace, cypher
from relgraph.store.graph import wordnet
from relgraph.store.graph.connection import Graph
from relgraph.store.server.address import own_address
from relgraph.store.server.lifecycle import Server

pytestmark = pytest.mark.neo4j

BOTH = ["a.jsonl", "b.jsonl"]
RULES_AND_SENSES = ("Relation", "Rule")
DOUBLES = (
    "MATCH (a)-[e {source: 'wordnet'}]->(b) WITH a, b, type(e) AS t, properties(e) AS p, "
    "count(*) AS n WHERE n > 1 RETURN a.key"
)


@pytest.fixture
def quick_retries(monkeypatch):
    new_driver = neo4j.GraphDatabase.driver
    monkeypatch.setattr(
        "neo4j.GraphDatabase.driver",
        lambda *uri, **options: new_driver(*uri, **options, initial_retry_delay=0.01),
    )


@pytest.fixture(scope="module")
def small_server(tmp_path_factory):
    """A server of its own, since the others' has all of WordNet."""
    server = Server(tmp_path_factory.mktemp("small"))
    try:
        with Graph(own_address(server, server.start())) as graph:
            yield graph
    finally:
        server.stop()


def use(monkeypatch, uri, graph):
    monkeypatch.setenv("NEO4J_URI", uri)
    monkeypatch.setenv("NEO4J_PASSWORD", graph.address.password)


def wipe(graph):
    graph.run_text("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS", write=True)


def count(graph, pattern="()"):
    return graph.run_text(f"MATCH {pattern} RETURN count(*) AS n").rows[0]["n"]


@pytest.mark.parametrize("when", ["before", "after"])
def test_a_run_outlasts_a_dropped_connection_at_every_commit(
    finished, empty_graph, monkeypatch, quick_retries, when
):
    relgraph.add_rule(finished, "{person} jumped the broom with {spouse}")
    relgraph.run(finished)
    undisturbed = snapshot(finished.graph)
    empty_graph()
    fates = itertools.cycle([when, None])
    with closing(Relay(finished.graph.address.bolt_url, lambda _: next(fates))) as relay:
        monkeypatch.setenv("NEO4J_URI", relay.uri)
        with Workspace(workers=1) as relayed:
            relgraph.run(relayed)
    assert snapshot(finished.graph) == undisturbed


def test_wordnet_is_not_doubled_by_a_commit_whose_answer_is_lost(
    small_server, monkeypatch, quick_retries, tmp_path
):
    first = list(itertools.islice(wordnet._synsets(Heard()), 3000))
    monkeypatch.setattr(wordnet, "_synsets", lambda progress: iter(first))
    wipe(small_server)
    fates = itertools.cycle(["after", None, None])
    with closing(Relay(small_server.address.bolt_url, lambda _: next(fates))) as relay:
        use(monkeypatch, relay.uri, small_server)
        with Workspace(tmp_path) as workspace:
            assert relgraph.load_wordnet(workspace)
    assert count(small_server, "(:Synset)") == len(first)
    assert count(small_server, "()-->()") == sum(len(s.senses) + len(s.pointers) for s in first)
    assert not rows(small_server, DOUBLES)


@pytest.mark.slow
def test_a_server_too_small_for_wordnet_gets_the_needed_part_and_the_same_facts(
    finished, small_server, monkeypatch
):
    whole = facts_snapshot(finished.graph), snapshot(finished.graph, RULES_AND_SENSES)
    wipe(small_server)

    def at_commit(made_nodes):
        return "full" if made_nodes and count(small_server) > 8000 else None

    with closing(Relay(small_server.address.bolt_url, at_commit)) as relay:
        use(monkeypatch, relay.uri, small_server)
        with Workspace("small", Heard(), workers=1) as small:
            relgraph.run(small, BOTH, "relations.toml", teacher="none")
            assert "no room for all of WordNet" in small.progress.notes
            assert (facts_snapshot(small.graph), snapshot(small.graph, RULES_AND_SENSES)) == whole
            assert count(small_server) < 1000

            small.progress.clear()
            relgraph.run(small)
            assert "WordNet" not in small.progress.notes + str(small.progress.tasks)
            relgraph.add_rule(small, "{person} serenaded {spouse}")
            assert rows(
                small_server, "MATCH (:Rule)-->(:Lemma {form: 'serenade'})-->(s) RETURN s.id"
            )
            assert not rows(small_server, DOUBLES)


def test_needed_can_be_asked_for_before_there_are_rules(project, small_server, monkeypatch):
    wipe(small_server)
    use(monkeypatch, small_server.address.bolt_url, small_server)
    with Workspace("small", workers=1) as small:
        assert relgraph.load_wordnet(small, needed=True)
        assert not count(small_server, "(:Synset)")
        relgraph.run(small, BOTH, "relations.toml", teacher="none")
        assert "marry.v.01" in {each.id for each in relgraph.subgraph(small)["spouse"]}
    assert count(small_server) < 1000


def test_no_query_has_a_dynamic_label_or_type():
    texts = {path.name: path.read_text() for path in cypher.FOLDER.rglob("*.cypher")}
    assert len(texts) > 50 and not [name for name in texts if re.search(r"\$\w*\(", texts[name])]


def test_plain_edges_that_a_server_mistyped_are_mended(finished):
    graph, right = finished.graph, plain_edges(finished.graph)
    graph.run_text(
        "MATCH (a)-[e:ACQUIRED]->(b) CREATE (a)-[wrong:SPOUSE]->(b) SET wrong = properties(e) "
        "DELETE e WITH 1 AS one MATCH (n:Document|Extraction) SET n.stamp = 'of the release'",
        write=True,
    )
    relgraph.run(finished)
    assert plain_edges(graph) == right


def test_pointers_that_a_server_mistyped_are_mended(small_server, monkeypatch):
    adjectives = (each for each in wordnet._synsets(Heard()) if each.pos == "a")
    first = list(itertools.islice(adjectives, 500))
    monkeypatch.setattr(wordnet, "_synsets", lambda progress: iter(first))
    wipe(small_server)
    wordnet.load_wordnet(small_server)
    kinds = "MATCH ()-[e]->() RETURN type(e), count(*)"
    right = rows(small_server, kinds)
    small_server.run_text(
        "MATCH (a)-[e:ANTONYM]->(b) CREATE (a)-[:SIMILAR_TO {source: 'wordnet'}]->(b) DELETE e "
        "WITH 1 AS one MATCH (marker:Meta) REMOVE marker.typed",
        write=True,
    )
    assert wordnet.load_wordnet(small_server) and rows(small_server, kinds) == right
