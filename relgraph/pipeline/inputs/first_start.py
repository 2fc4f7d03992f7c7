"""Give a new workspace's own server WordNet, at the only time when that is quick."""

from relgraph.store.graph.wordnet import index_wordnet
from relgraph.store.server.address import external_address
from relgraph.store.server.lifecycle import Server
from relgraph.workspace import Workspace


def start_with_wordnet(workspace: Workspace) -> bool:
    """Call it before the graph is first used. Return whether the server was new."""
    server = Server(workspace.home, workspace.progress)
    if external_address() or server.has_graph():
        return False
    server.start(with_wordnet=True)
    index_wordnet(workspace.graph)
    return True
