import os
import signal
import socket
import threading
import time

import pytest

from relgraph import cypher
from relgraph.errors import RelgraphError
from relgraph.store.graph.connection import BATCH_ROWS, WriteRefused, connect
from relgraph.store.server.address import external_address, find_address

QUERIES = {
    "add": "UNWIND $rows AS row CREATE (:Relgraph:Thing {key: $name + row})",
    "named": "CREATE (n:$LABELS)-[e:$TYPE]->() RETURN labels(n) AS labels, type(e) AS type",
    "count": "MATCH (thing:Thing) RETURN count(thing) AS things",
}


@pytest.fixture
def queries(graph, monkeypatch):
    monkeypatch.setattr("relgraph.store.graph.connection.query", QUERIES.get)


def things(graph):
    return graph.read("count")[0]["things"]


def test_rows_are_written_in_batches(graph, queries):
    graph.write_rows("add", iter(range(BATCH_ROWS + 1)), name="thing:")
    assert things(graph) == BATCH_ROWS + 1


def test_a_transaction_is_all_or_nothing(graph, queries):
    def add_twice(transaction):
        transaction.write_rows("add", [1, 2], name="thing:")
        assert (things(transaction), things(graph)) == (2, 0)
        transaction.write_rows("add", [2], name="thing:")

    with pytest.raises(RelgraphError, match="already exists"):
        graph.write_together(add_twice)
    assert things(graph) == 0


@pytest.mark.parametrize("name", ["two words", "a`b", "a\\u0060b", "a\\", "$rows", "é:$TYPE"])
def test_a_label_or_a_type_stays_a_name(graph, queries, name):
    assert graph.write("named", LABELS=[name], TYPE=name) == [{"labels": [name], "type": name}]


@pytest.mark.parametrize(
    "text",
    [
        "CREATE (:Thing)",
        "CALL () { CREATE (:Thing) } IN TRANSACTIONS",
        "DROP INDEX relgraph_rule_id",
    ],
)
def test_a_users_query_only_reads_by_default(graph, text):
    with pytest.raises(WriteRefused):
        graph.run_text(text)


def test_a_users_query_reports_columns_and_changes(graph):
    table = graph.run_text("CREATE (t:Thing {n: $n}) RETURN t", {"n": 1}, write=True)
    assert (table.columns, table.rows) == (["t"], [{"t": {"_labels": ["Thing"], "n": 1}}])
    assert table.changes == {"nodes_created": 1, "labels_added": 1, "properties_set": 1}


def test_bad_cypher_gets_one_line(graph):
    with pytest.raises(RelgraphError, match=r"^Neo4j: Invalid input.*column 10[^\n]*$"):
        graph.run_text("MATCH (n RETURN")


def test_ctrl_c_does_not_wait_for_a_query(graph):
    slow = "UNWIND range(1, 30000) AS a UNWIND range(1, 30000) AS b RETURN max(a - b)"
    running = "SHOW TRANSACTIONS YIELD currentQuery WHERE currentQuery = $text RETURN 1"
    threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        graph.run_text(slow)
    for _ in range(100):
        if not graph.run_text(running, {"text": slow}).rows:
            return
        time.sleep(0.1)
    pytest.fail("the server still runs the query")


def test_a_named_server_is_used_and_nothing_is_started(neo4j_env, tmp_path):
    with connect(tmp_path / "home") as graph:
        assert graph.address.bolt_url == neo4j_env["NEO4J_URI"]
        constraints = graph.run_text("SHOW CONSTRAINTS YIELD labelsOrTypes, properties").rows
    assert constraints == [{"labelsOrTypes": ["Relgraph"], "properties": ["key"]}]
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize(
    ("variable", "value", "message"),
    [
        ("NEO4J_PASSWORD", "not-the-password", "refuses the password"),
        ("NEO4J_DATABASE", "elsewhere", "no database 'elsewhere'"),
        ("NEO4J_URI", "localhost", "as in bolt://"),
        ("NEO4J_URI", "bolt://localhost:port", "as in bolt://"),
        ("NEO4J_URI", "http://localhost:7474", "as in bolt://"),
        ("NEO4J_URI", "bolts://localhost", "NEO4J_URI cannot be used"),
        ("NEO4J_URI", "bolt://neo4j:not-the-password@localhost", "no user or password"),
    ],
)
def test_a_wrong_setting_gets_one_line(neo4j_env, tmp_path, monkeypatch, variable, value, message):
    monkeypatch.setenv(variable, value)
    with pytest.raises(RelgraphError, match=message) as raised:
        connect(tmp_path)
    assert "\n" not in str(raised.value)
    assert "not-the-password" not in str(raised.value)


def test_an_unreachable_server_gets_one_line(tmp_path, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("NEO4J_URI", f"bolt://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(RelgraphError, match=r"Cannot reach Neo4j at bolt://.*NEO4J_URI"):
            connect(tmp_path)


def test_an_address_never_shows_its_password(tmp_path, monkeypatch):
    assert find_address(tmp_path) is None
    monkeypatch.setenv("NEO4J_URI", "neo4j+s://graph.example:7687")
    monkeypatch.setenv("NEO4J_PASSWORD", "very-secret")
    address = external_address()
    assert address.browser_url.startswith("http://graph.example:7474/browser/?dbms=neo4j")
    assert "very-secret" not in address.describe() + repr(address)


def test_queries_are_found_by_name():
    assert "schema/indexes/key_constraint" in cypher.query_names("schema/indexes")
    assert "IS UNIQUE" in cypher.query("schema/indexes/key_constraint")
