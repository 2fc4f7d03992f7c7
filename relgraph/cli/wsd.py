"""`relgraph wsd`: word sense disambiguation on its own."""

from pathlib import Path
from typing import Annotated

import typer

import relgraph
from relgraph.cli.console import open_workspace
from relgraph.cli.render import show


def wsd(
    task: Annotated[Path, typer.Argument(metavar="FILE.data.xml", help="An all-words task.")],
    source: Annotated[
        list[str] | None,
        typer.Option(help="A source of links; repeat for several. Default: those loaded."),
    ] = None,
) -> None:
    """Print "instance-id sense-key" for each word of an all-words task."""
    with open_workspace() as workspace:
        show(map(" ".join, relgraph.disambiguate_file(workspace, task, source)))
