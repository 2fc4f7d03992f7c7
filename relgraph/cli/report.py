"""`relgraph report`: the whole workspace on one page."""

from pathlib import Path
from typing import Annotated

import typer

import relgraph
from relgraph.cli import options
from relgraph.cli.console import open_workspace, say
from relgraph.outputs.writing import is_stdout


def report(
    out: options.Out = Path("report.html"),
    gold: Annotated[
        Path | None, typer.Option(help="Gold facts, for curves of precision against recall.")
    ] = None,
    corpus: Annotated[
        list[Path] | None,
        typer.Option(help="The gold's documents, if they are not loaded; repeatable."),
    ] = None,
    relation: options.OneRelation = None,
    limit: Annotated[
        int | None, typer.Option(min=1, help="Rows a table. Default: all facts, and 25 rules.")
    ] = None,
) -> None:
    """Write one self-contained HTML page: the facts, then the rules that found them."""
    with open_workspace() as workspace:
        relgraph.write_report(
            workspace, out, gold=gold, corpus=corpus or (), relation=relation, limit=limit
        )
    if not is_stdout(out):
        say(f"Wrote {out}.")
