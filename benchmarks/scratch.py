"""An empty graph to measure on."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from relgraph.store.graph.connection import Graph
from relgraph.store.graph.schema import ensure_schema
from relgraph.store.server.address import own_address
from relgraph.store.server.lifecycle import Server


@contextmanager
def scratch_graph() -> Iterator[tuple[Graph, Path]]:
    """Yield the graph and the folder of a server that lasts for the block. NEO4J_URI is ignored."""
    with tempfile.TemporaryDirectory() as home:
        server = Server(Path(home))
        try:
            with Graph(own_address(server, server.start())) as graph:
                ensure_schema(graph)
                yield graph, Path(home)
        finally:
            server.stop()
