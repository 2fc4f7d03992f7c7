"""Users' verdicts live in the graph. The library's copy restores them to a wiped graph."""

from collections.abc import Mapping

from relgraph.library import inputs
from relgraph.records import Rule
from relgraph.store import rules as store
from relgraph.store.steps import finished_steps
from relgraph.workspace import Workspace


def current_verdicts(workspace: Workspace, relation: str) -> dict[Rule, bool]:
    """Return a relation's verdicts, those set in Cypher among them, and refresh the copy."""
    copy = inputs.verdicts(workspace.library, relation)
    if "rules" not in finished_steps(workspace.graph, relation):
        return copy
    verdicts = store.read_verdicts(workspace.graph, relation)
    if verdicts != copy:
        inputs.save_verdicts(workspace.library, relation, verdicts)
    return verdicts


def restore_verdicts(workspace: Workspace, relation: str, verdicts: Mapping[Rule, bool]) -> None:
    """Make these the only verdicts on the relation's candidates."""
    withdrawn = dict.fromkeys(store.read_verdicts(workspace.graph, relation))
    store.write_verdicts(workspace.graph, {**withdrawn, **verdicts})
