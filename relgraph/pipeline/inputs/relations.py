"""Look up a workspace's relations."""

from relgraph.errors import RelgraphError
from relgraph.loaders.relations import find_relation
from relgraph.records import Relation
from relgraph.store.library import inputs
from relgraph.workspace import Workspace


def loaded_relations(workspace: Workspace) -> list[Relation]:
    """Return the workspace's relations, by name. It is an error to have none."""
    if workspace.exists and (relations := inputs.relations(workspace.library)):
        return relations
    raise RelgraphError(
        f"The workspace {workspace.home} has no relations. Run `relgraph load relations FILE`, "
        "or `relgraph run CORPUS --relations FILE`. `relgraph discover CORPUS --out FILE` "
        "drafts such a file."
    )


def relation_named(workspace: Workspace, name: str) -> Relation:
    relations = loaded_relations(workspace)
    if relation := find_relation(name, relations):
        return relation
    names = ", ".join(relation.name for relation in relations)
    raise RelgraphError(f"Unknown relation {name!r}. The relations are: {names}.")


def relations_for(workspace: Workspace, name: str | None) -> list[Relation]:
    """Return the named relation, or all of them."""
    return [relation_named(workspace, name)] if name else loaded_relations(workspace)
