"""Finish a change that was cut short, before its results are handed on."""

from relgraph.api.review import apply_verdicts
from relgraph.errors import RelgraphError
from relgraph.pipeline.fact_verdicts import cypher_changes
from relgraph.pipeline.graph_facts import refresh_graph_facts
from relgraph.pipeline.inputs.forgetting import finish_forgetting
from relgraph.store.library import facts, inputs, unfinished
from relgraph.store.server.address import find_address
from relgraph.workspace import Workspace, WorkspaceBusy


def finish_changes(workspace: Workspace) -> None:
    """Apply the verdicts that were kept or set in Cypher, and complete a `forget`.

    With none, nothing is written.
    """
    if not workspace.exists:
        return
    changes, has_new_verdicts = unfinished.changes(workspace.library), _has_new_verdicts(workspace)
    if not (changes or has_new_verdicts):
        return
    try:
        with workspace.writing():
            finish_forgetting(workspace)
            if has_new_verdicts:
                refresh_graph_facts(workspace)
            if "verdicts" in changes and inputs.relations(workspace.library):
                workspace.progress.note("Applying the latest verdicts first.")
                apply_verdicts(workspace)
    except WorkspaceBusy:
        workspace.progress.note("Another command is changing the workspace. This is how it was.")


def _has_new_verdicts(workspace: Workspace) -> bool:
    """A server that is stopped is not started for this: `db stop` has taken its verdicts in."""
    if not (facts.extraction(workspace.library).relations and find_address(workspace.home)):
        return False
    try:
        return bool(cypher_changes(workspace))
    except RelgraphError as error:
        workspace.progress.note(f"Verdicts set in Cypher could not be looked for. {error}")
        return False
