"""`relgraph discover`."""

from pathlib import Path
from typing import Annotated

import typer

import relgraph
from relgraph.cli import options
from relgraph.cli.console import open_workspace, say
from relgraph.cli.render import show, table
from relgraph.outputs.writing import is_stdout


def discover(
    corpus: Annotated[
        list[Path] | None, typer.Argument(help="Files or folders. Default: the loaded documents.")
    ] = None,
    out: options.Out = None,
    parser: options.Parser = None,
    column: options.Columns = None,
    encoding: options.Encoding = None,
    workers: options.WorkerCount = None,
) -> None:
    """Draft the relations that a text holds, as a file that `run` takes."""
    with open_workspace(workers) as workspace:
        drafts = relgraph.discover(
            workspace,
            corpus or (),
            out=out or "-",
            parser=parser,
            columns=options.columns(column),
            encoding=encoding,
        )
    if not is_stdout(out):
        rows = [(each.relation.name, each.count, each.relation.says[0]) for each in drafts]
        show(table(["Relation", "Count", "Says"], rows))
        say(
            f"Next: keep the relations that you need, then `relgraph run CORPUS --relations {out}`."
        )
