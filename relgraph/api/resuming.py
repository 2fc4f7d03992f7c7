"""Finish a change that was cut short, before its results are handed on."""

from relgraph.api.review import apply_verdicts
from relgraph.pipeline.inputs.forgetting import finish_forgetting
from relgraph.store.library import inputs, unfinished
from relgraph.workspace import Workspace, WorkspaceBusy


def finish_changes(workspace: Workspace) -> None:
    """Apply the verdicts that were kept, and complete a `forget`. With none, nothing is written."""
    if not (workspace.exists and (changes := unfinished.changes(workspace.library))):
        return
    try:
        with workspace.writing():
            finish_forgetting(workspace)
            if "verdicts" in changes and inputs.relations(workspace.library):
                workspace.progress.note("Applying the latest verdicts first.")
                apply_verdicts(workspace)
    except WorkspaceBusy:
        workspace.progress.note("Another command is changing the workspace. This is how it was.")
