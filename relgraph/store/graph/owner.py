"""Keep two workspaces from writing over each other on one server."""

import socket
from pathlib import Path

from relgraph.errors import RelgraphError
from relgraph.store.graph.connection import Graph


def claim(graph: Graph, home: Path, workspace_id: str) -> None:
    """Refuse a database that holds the graph of another workspace which still exists."""
    ours = {"id": workspace_id, "host": socket.gethostname(), "home": str(home)}
    [owner] = graph.write("schema/claim_database", instead_of=None, **ours)
    if owner["id"] == workspace_id:
        return
    elsewhere = owner["home"] != ours["home"] and Path(owner["home"]).exists()
    if owner["host"] != ours["host"] or elsewhere:
        raise RelgraphError(
            f"This database holds the graph of the workspace {owner['home']} on {owner['host']}. "
            "Set RELGRAPH_HOME to that workspace, or name another database. To replace that "
            "graph, first run: relgraph cypher --write 'MATCH (w:Workspace:Relgraph) DELETE w'"
        )
    graph.write("schema/claim_database", instead_of=owner["id"], **ours)
