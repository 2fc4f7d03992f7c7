"""`relgraph forget`."""

from typing import Annotated

import typer

import relgraph
from relgraph.cli.console import open_workspace
from relgraph.cli.render import count, show
from relgraph.errors import RelgraphError


def forget(
    ids: Annotated[list[str] | None, typer.Argument(metavar="DOCUMENT_ID...")] = None,
    relation: Annotated[
        str | None, typer.Option(help="Remove this relation, with its rules and facts.")
    ] = None,
) -> None:
    """Remove documents, and the facts that only they supported."""
    if bool(ids) == bool(relation):
        raise RelgraphError("Give either the ids of documents, or --relation NAME.")
    with open_workspace() as workspace:
        if ids:
            relgraph.forget(workspace, *ids)
        else:
            relgraph.forget_relation(workspace, relation)
    gone = count(len(set(ids)), "document") if ids else relation
    show([f"Forgot {gone}. What is still in your files comes back if you load them again."])
