"""The graph's constraint, indexes and format version."""

import re
from typing import TYPE_CHECKING

from relgraph.cypher import query_names
from relgraph.errors import RelgraphError, check_version

if TYPE_CHECKING:
    from relgraph.store.graph.connection import Graph

SCHEMA_VERSION = 1
OLDEST_NEO4J = (5, 26)


def ensure_schema(graph: Graph) -> None:
    """Set up a new graph, and refuse one that a newer relgraph wrote."""
    stored = graph.read("schema/read_version")
    if stored:
        check_version("The graph", stored[0]["version"], SCHEMA_VERSION)
        return
    _check_server(graph)
    ensure_indexes(graph)
    graph.read("schema/await_key_index")
    graph.write("schema/write_version", version=SCHEMA_VERSION)


def ensure_indexes(graph: Graph) -> None:
    graph.write_together(
        lambda together: [together.write(name) for name in query_names("schema/indexes")]
    )


def _check_server(graph: Graph) -> None:
    version = graph.read("schema/read_server_version")[0]["version"]
    if tuple(map(int, re.findall(r"\d+", version)[:2])) < OLDEST_NEO4J:
        raise RelgraphError(
            f"The server runs Neo4j {version}; relgraph needs {OLDEST_NEO4J[0]}.{OLDEST_NEO4J[1]} "
            "or later. Upgrade it, or unset NEO4J_URI to use relgraph's own."
        )
