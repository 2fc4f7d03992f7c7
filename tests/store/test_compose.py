"""docker-compose.yml, as far as it can be run without Docker: its command, on Neo4j's own jars."""

from pathlib import Path

import pytest
import yaml

from relgraph.errors import RelgraphError
from relgraph.progress import SILENT
from relgraph.store.graph.connection import connect
from relgraph.store.server.configuration import write_settings
from relgraph.store.server.java import run_admin
from relgraph.store.server.lifecycle import Server

pytestmark = pytest.mark.neo4j

SERVICES = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_text())[
    "services"
]


def run_password_service(server, password):
    program, *arguments, variable = SERVICES["password"]["command"]
    assert program == "neo4j-admin" and variable.startswith("${NEO4J_PASSWORD:?")
    write_settings(server.folder, {})
    run_admin(server.folder, [*arguments, password], SILENT)


def test_a_password_may_hold_any_character(tmp_path):
    server, password = Server(tmp_path), "-a/b $x'y\"/true"
    run_password_service(server, password)
    server.password_file.write_text(password)
    (server.data / "logins-ready").touch()
    try:
        with connect(tmp_path) as graph:
            assert graph.address.password == password
            run_password_service(server, password)  # as a second `up` does
            assert graph.run_text("RETURN 1 AS one").rows == [{"one": 1}]
    finally:
        server.stop()


def test_a_refused_password_fails_once_and_starts_no_server(tmp_path):
    with pytest.raises(RelgraphError, match="at least 8 characters"):
        run_password_service(Server(tmp_path), "short")
    password, neo4j = SERVICES["password"], SERVICES["neo4j"]
    assert password["restart"] == "no" and password["volumes"] == neo4j["volumes"]
    assert neo4j["depends_on"] == {"password": {"condition": "service_completed_successfully"}}
    assert "NEO4J_AUTH" not in neo4j["environment"]
