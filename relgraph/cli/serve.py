"""`relgraph serve`: the workbench and the HTTP API."""

from pathlib import Path
from typing import Annotated

import typer

import relgraph
from relgraph.cli import options
from relgraph.cli.console import open_workspace, say


def serve(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="Default: 7480, or any free one if that is taken."),
    ] = None,
    rules: Annotated[
        Path | None, typer.Option(help="Only extract, with this rule file and no database.")
    ] = None,
    workers: options.WorkerCount = None,
) -> None:
    """Look facts up, check them and correct them in a web browser; also an HTTP API."""

    def ready(url: str) -> None:
        print(url, flush=True)
        say("Open that link in a web browser. Whoever has it can read and judge. Ctrl-C stops.")

    with open_workspace(workers) as workspace:
        relgraph.serve(workspace, port=port, rules=rules, on_ready=ready)
