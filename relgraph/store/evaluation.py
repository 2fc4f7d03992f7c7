"""What evaluation reads from the graph."""

from relgraph.store.connection import Graph


def read_engine_edges(graph: Graph, relation: str) -> list[tuple[str, str]]:
    """Return, by rule id, the edges that the `graph` method follows."""
    rows = graph.read("read_entailments", relation=relation, taught=False)
    return [(row["id"], hypothesis) for row in rows for hypothesis, *_ in row["edges"]]
