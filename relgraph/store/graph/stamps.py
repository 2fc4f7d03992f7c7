"""Which steps are finished. The graph itself says, so a wiped or another graph is filled again."""

from collections.abc import Mapping

from relgraph.store.graph.connection import Graph

PREFIX = "done_"


def read_stamps(graph: Graph) -> dict[str, dict[str, str]]:
    """Return, by relation and by finished step, a digest of what it was made from."""
    return {
        relation["name"]: {
            name.removeprefix(PREFIX): stamp
            for name, stamp in relation.items()
            if name.startswith(PREFIX) and isinstance(stamp, str)
        }
        for relation in (row["relation"] for row in graph.read("relations/read_step_stamps"))
    }


def write_stamps(graph: Graph, stamps: Mapping[str, Mapping[str, str | None]]) -> None:
    """Set stamps, by relation and step. None marks a step as unfinished."""
    rows = [
        {"relation": relation, "stamps": {PREFIX + step: stamp for step, stamp in steps.items()}}
        for relation, steps in stamps.items()
    ]
    graph.write("relations/write_step_stamps", rows=rows)
