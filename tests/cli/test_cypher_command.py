"""`relgraph cypher`: its formats, parameters and refusals."""

import csv
import io
import json

import pytest
from projects import relgraph_process
from typer.testing import CliRunner

from relgraph.cli.main import app
from relgraph.errors import RelgraphError

PEOPLE = """
CREATE (:Relgraph:Entity {key: 'a', name: 'Ida', born: date('1901-02-03')})
  -[:KNOWS {since: 1920}]->(:Relgraph:Entity {key: 'b', name: '=Bo()'})
"""


@pytest.fixture(scope="module")
def graph(module_env, session_graph):
    return session_graph


@pytest.fixture
def cypher(graph):
    graph.run_text("MATCH (entity:Entity) DETACH DELETE entity", write=True)
    graph.run_text(PEOPLE, write=True)

    def run(*arguments, input=None):
        return CliRunner().invoke(app, ["cypher", *arguments], input, catch_exceptions=False)

    return run


def test_json_has_an_object_a_row_with_readable_values(cypher):
    query = """MATCH path = (b:Entity)<-[edge:KNOWS]-(a) RETURN a, edge, path,
        [{at: a.born}] AS nested, duration('P2D') AS span, point({x: 1, y: 2}) AS place,
        0.0 / 0 AS odd, null AS none"""
    (row,) = map(json.loads, cypher(query, "--json").stdout.splitlines())
    ida = {"_labels": ["Entity", "Relgraph"], "key": "a", "name": "Ida", "born": "1901-02-03"}
    edge = {"_type": "KNOWS", "_start": "a", "_end": "b", "since": 1920}
    assert row.pop("path")[1:] == [edge | {"_forward": False}, ida]
    assert row == {
        "a": ida,
        "edge": edge,
        "nested": [{"at": "1901-02-03"}],
        "span": "P2D",
        "place": {"srid": 7203, "coordinates": [1, 2]},
        "odd": "nan",
        "none": None,
    }


def test_the_table_draws_paths_and_keeps_a_row_on_one_line(cypher):
    result = cypher(r"MATCH p = ()-[:KNOWS]->() RETURN p, 1995 AS year, 'a\nb\u001b' AS text")
    assert result.stdout.splitlines()[1:] == [
        "(:Entity Ida)-[:KNOWS]->(:Entity =Bo())  1995  a b\ufffd"
    ]


def test_csv_cells_are_no_formulas(cypher):
    output = cypher(
        "MATCH (e:Entity {key: 'b'}) RETURN e.name, -1 AS n, ['é'] AS l", "--csv"
    ).stdout
    assert list(csv.reader(io.StringIO(output))) == [
        ["e.name", "n", "l"],
        ["'=Bo()", "-1", '["é"]'],
    ]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("7", 7),
        ('"7"', "7"),
        ('["a"]', ["a"]),
        ("a=b' }) DELETE", "a=b' }) DELETE"),
        ("12e4567", "12e4567"),
        ("9" * 20, "9" * 20),
        ("", ""),
    ],
)
def test_a_parameter_is_json_or_else_text(cypher, text, value):
    output = cypher("-", "--param", f"x={text}", "--json", input="RETURN $x AS x").stdout
    assert json.loads(output) == {"x": value}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["RETURN $a + $b"], r"--param a=\.\.\. --param b="),
        (["paths", "-p", "from=Ida"], r"paths needs --param to="),
        (["contradictions", "-p", "limt=1"], "no parameter 'limt'. It takes: limit"),
        (["contradictions", "-p", "limit=-1"], "limit must be a whole number"),
        (["disagreement", "-p", "relation=r", "-p", "first=best"], "first must be one of taught"),
        (["subgraph", "-p", "relation=spouce"], "no relation 'spouce'"),
        (["contradiction"], "Did you mean contradictions"),
        ([" "], "empty"),
        (["MATCH (e:Entity) CALL (e) { DETACH DELETE e } IN TRANSACTIONS"], "--write"),
        (["CREATE INDEX mine FOR (n:Mine) ON (n.x)"], "--write"),
    ],
)
def test_a_slip_is_named(cypher, arguments, message):
    with pytest.raises(RelgraphError, match=message):
        cypher(*arguments)


def test_only_write_changes_the_graph(cypher, graph):
    query, count = "MATCH (e:Entity) DETACH DELETE e", "MATCH (e:Entity) RETURN count(e) AS n"
    refused = relgraph_process("cypher", query)
    assert (refused.returncode, refused.stdout, refused.stderr.count("\n")) == (1, "", 1)
    assert graph.run_text(count).rows == [{"n": 2}]
    assert "Nodes deleted: 2" in cypher(query, "--write").stderr
    assert graph.run_text(count).rows == [{"n": 0}]


def test_the_list_needs_no_server(tmp_path, monkeypatch):
    monkeypatch.setenv("RELGRAPH_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NEO4J_URI", raising=False)
    assert "paths from to [limit=10]" in CliRunner().invoke(app, ["cypher", "--list"]).stdout
    assert "allShortestPaths" in CliRunner().invoke(app, ["cypher", "--list", "paths"]).stdout
    assert not list(tmp_path.iterdir())
