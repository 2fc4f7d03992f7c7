"""Fixtures that many tests share. Database tests run on one real Neo4j."""

import os
import secrets
import signal
from contextlib import closing
from functools import partial
from pathlib import Path

import projects
import pytest

import relgraph
from relgraph.resources.wordnet_edges import WORDNET_EDGE_TYPES
from relgraph.store.graph.connection import connect
from relgraph.store.graph.wordnet import has_wordnet, load_wordnet
from relgraph.store.server.address import own_address
from relgraph.store.server.lifecycle import Server

NEO4J_IMAGE = "neo4j:5.26.30-community"
SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
WORKSPACE_LABELS = (*projects.GRAPH_LABELS, "Extraction", "Workspace", "SetAside")
WORDNET_AND_META_NODES = 117_659 + 155_287 + 2
WORDNET_SENSES = 206_978


def pytest_xdist_auto_num_workers():
    """Each worker has a server of its own, so a named server allows only one process."""
    if os.environ.keys() & {"RELGRAPH_TEST_URI", "RELGRAPH_TEST_HOME"}:
        return 0
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    return 2


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "neo4j_server" in item.fixturenames:
            item.add_marker(pytest.mark.neo4j)


@pytest.fixture(scope="session", autouse=True)
def _no_user_settings():
    """Keep tests away from the developer's own server and workspace."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith("NEO4J_") or name == "RELGRAPH_HOME":
                patch.delenv(name)
        yield


@pytest.fixture(scope="session", autouse=True)
def _ctrl_c_works():
    """A shell's background job ignores SIGINT, and so would the processes that tests start."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip(f"the evaluation data is not at {SHARED_DATA}")
    return SHARED_DATA


@pytest.fixture(scope="session")
def neo4j_server(tmp_path_factory):
    """The NEO4J_ variables of the test server."""
    if uri := os.environ.get("RELGRAPH_TEST_URI"):
        yield variables(uri, os.environ["RELGRAPH_TEST_PASSWORD"])
    elif kept_home := os.environ.get("RELGRAPH_TEST_HOME"):
        yield started(Server(Path(kept_home)))
    elif docker_answers():
        from testcontainers.community.neo4j import Neo4jContainer

        with Neo4jContainer(NEO4J_IMAGE, password=secrets.token_hex(16)) as container:
            yield variables(container.get_connection_url(), container.password)
    else:
        server = Server(tmp_path_factory.mktemp("server"))
        try:
            yield started(server)
        finally:
            server.stop()


@pytest.fixture(scope="session")
def session_graph(neo4j_server, tmp_path_factory):
    """The test server's graph as the last test left it: for fixtures that outlive one test."""
    with pytest.MonkeyPatch.context() as patch:
        for name, value in neo4j_server.items():
            patch.setenv(name, value)
        graph = connect(tmp_path_factory.mktemp("unused"))
    with graph:
        yield graph


@pytest.fixture(scope="session")
def empty_graph(session_graph):
    """A function that deletes everything but the schema and, if it is loaded, WordNet."""

    run = partial(session_graph.run_text, write=True)

    def count(pattern):
        return run(f"MATCH {pattern} RETURN count(*) AS n").rows[0]["n"]

    def delete(nodes):
        run(f"MATCH {nodes} CALL (node) {{ DETACH DELETE node }} IN TRANSACTIONS")

    def empty():
        # Neo4j keeps counts ready, so WordNet is scanned only if a test has added to it.
        delete(f"(node:{'|'.join(WORKSPACE_LABELS)})")
        kept = "node.key IN ['meta:schema', 'meta:wordnet']"
        if not has_wordnet(session_graph):
            delete(f"(node) WHERE NOT (node:Relgraph AND {kept})")
        elif count("()") != WORDNET_AND_META_NODES:
            kept += " OR coalesce(node.source = 'wordnet', false)"
            delete(f"(node) WHERE NOT (node:Relgraph AND ({kept}))")
        for (edge_type,) in map(dict.values, run("CALL db.relationshipTypes()").rows):
            if edge_type not in WORDNET_EDGE_TYPES:
                escaped = edge_type.replace("`", "``")
                run(f"MATCH ()-[e:`{escaped}`]->() CALL (e) {{ DELETE e }} IN TRANSACTIONS")
        if count("()-[:SENSE]->()") != WORDNET_SENSES:
            run("MATCH ()-[sense:SENSE]->() WHERE sense.source <> 'wordnet' DELETE sense")

    return empty


@pytest.fixture
def graph(session_graph, empty_graph):
    """A graph with nothing in it, except WordNet if an earlier test loaded it."""
    empty_graph()
    return session_graph


@pytest.fixture
def wordnet_graph(graph):
    """A graph with WordNet and nothing else."""
    load_wordnet(graph)
    return graph


@pytest.fixture
def neo4j_env(graph, neo4j_server, tmp_path, monkeypatch):
    """Point relgraph, and its subprocesses, at the emptied graph and a new workspace."""
    settings = neo4j_server | {"RELGRAPH_HOME": str(tmp_path / "workspace")}
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    return settings


def docker_answers():
    import docker

    try:
        with closing(docker.from_env(timeout=5)) as client:
            return client.ping()
    except docker.errors.DockerException, OSError:
        return False


def started(server):
    address = own_address(server, server.start(with_wordnet=True))
    return variables(address.bolt_url, address.password) | {
        "NEO4J_BROWSER_URL": address.browser_url.partition("?")[0]
    }


def variables(uri, password):
    return {"NEO4J_URI": uri, "NEO4J_USERNAME": "neo4j", "NEO4J_PASSWORD": password}


@pytest.fixture
def project(neo4j_env, wordnet_graph, tmp_path, monkeypatch):
    """A new workspace, in a folder with relations.toml, a.jsonl and b.jsonl."""
    monkeypatch.chdir(tmp_path)
    Path("relations.toml").write_text(projects.RELATIONS)
    projects.write_corpus(Path("a.jsonl"), projects.A)
    projects.write_corpus(Path("b.jsonl"), projects.B)
    with relgraph.Workspace(progress=projects.Heard(), workers=1) as workspace:
        yield workspace


@pytest.fixture
def finished(project):
    """That workspace after a whole run, with no neural model."""
    relgraph.run(project, ["a.jsonl", "b.jsonl"], "relations.toml", teacher="none")
    project.progress.clear()
    return project


@pytest.fixture(scope="module")
def module_env(neo4j_server, empty_graph, tmp_path_factory):
    """As `neo4j_env`, once for all the tests of a file."""
    empty_graph()
    settings = neo4j_server | {
        "RELGRAPH_HOME": str(tmp_path_factory.mktemp("module") / "workspace")
    }
    with pytest.MonkeyPatch.context() as patch:
        for name, value in settings.items():
            patch.setenv(name, value)
        yield settings


@pytest.fixture(scope="module")
def page():
    from chromium import guarded_page

    yield from guarded_page()
