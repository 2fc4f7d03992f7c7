"""`relgraph db`: the workspace's Neo4j server, and backups."""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import relgraph
from relgraph.cli.console import open_workspace, say
from relgraph.cli.render import show
from relgraph.errors import RelgraphError

if TYPE_CHECKING:
    from relgraph.workspace import Workspace

app = typer.Typer(no_args_is_help=True, help="Start or stop Neo4j; back up, restore or repair.")


@app.command()
def start() -> None:
    """Start the workspace's Neo4j and say how to log in."""
    with open_workspace() as workspace:
        address = workspace.graph.address
    if not address.password_file:
        say("NEO4J_URI is set, so nothing was started. That server answers.")
    print(address.describe())


@app.command()
def stop() -> None:
    """Stop the workspace's own Neo4j. The graph is kept."""
    from relgraph.store.server.address import external_address
    from relgraph.store.server.lifecycle import Server

    with open_workspace() as workspace:
        server = Server(workspace.home)
        if server.running():
            with workspace.writing():
                _keep_cypher_verdicts(workspace)
                server.stop()
            say("Stopped the workspace's Neo4j.")
        else:
            say("The workspace's Neo4j is not running.")
    if external_address():
        say("The server that NEO4J_URI names is not relgraph's to stop.")


def _keep_cypher_verdicts(workspace: Workspace) -> None:
    """An export does not start the server to look for them. A broken one must still stop."""
    from relgraph.pipeline.fact_verdicts import take_cypher_verdicts
    from relgraph.store.library.facts import extraction

    with suppress(RelgraphError, sqlite3.Error):
        if workspace.exists and extraction(workspace.library).relations:
            take_cypher_verdicts(workspace)


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="The zip file to write.")]) -> None:
    """Save the whole workspace, without its password."""
    with open_workspace() as workspace:
        relgraph.backup(workspace, file)
    say(f"Saved {workspace.home} in {file}.")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file from `relgraph db backup`.")],
    replace: Annotated[
        bool, typer.Option("--replace", "--force", help="Overwrite what the workspace holds.")
    ] = False,
) -> None:
    """Bring a backup back, into this workspace."""
    with open_workspace() as workspace:
        relgraph.restore(workspace, file, replace=replace)
    say(f"Restored {file} into {workspace.home}.")


@app.command()
def repair() -> None:
    """Remove damaged records from the workspace's library, and say how to get each back."""
    with open_workspace() as workspace:
        show(relgraph.repair(workspace) or ["Every record can be read."])
