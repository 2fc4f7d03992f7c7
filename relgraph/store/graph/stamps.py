"""Which steps are finished. The graph itself says, so a wiped or another graph is filled again."""

from collections.abc import Callable

from relgraph.store.graph.connection import Graph

# Each step, and those whose results it spoils.
LATER_STEPS = {
    "rules": ("senses", "subgraph", "entail", "select", "extract"),
    "senses": ("subgraph",),
    "subgraph": (),  # it spoils only a selection by the semantic filter
    "entail": ("select", "extract"),
    "select": ("extract",),
    "extract": (),
}


def finished_steps(graph: Graph, relation: str) -> dict[str, str]:
    """Return, for each finished step of a relation, a digest of what it was made from."""
    rows = graph.read("relations/read_step_stamps", relation=relation)
    properties = rows[0]["properties"] if rows else {}
    return {step: stamp for step in LATER_STEPS if (stamp := properties.get(f"done_{step}"))}


def reopen_step(graph: Graph, relation: str, step: str) -> None:
    stamps = {f"done_{each}": None for each in (step, *LATER_STEPS[step])}
    graph.write("relations/write_step_stamps", relation=relation, stamps=stamps)


def finish_step(graph: Graph, relation: str, step: str, stamp: str) -> None:
    graph.write("relations/write_step_stamps", relation=relation, stamps={f"done_{step}": stamp})


def do_step(
    graph: Graph, relation: str, step: str, stamp: str, work: Callable[[], object], force: bool
) -> None:
    """Do a step unless it is up to date. It counts as finished only once it is whole."""
    if force or finished_steps(graph, relation).get(step) != stamp:
        reopen_step(graph, relation, step)
        work()
        finish_step(graph, relation, step, stamp)
