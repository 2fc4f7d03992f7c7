"""`relgraph demo`, `run` and `status`."""

from pathlib import Path
from typing import Annotated

import typer

import relgraph
from relgraph.cli import options
from relgraph.cli.console import open_workspace
from relgraph.cli.render import show, show_json, summary_lines


def demo(teacher: options.Teacher = None, workers: options.WorkerCount = None) -> None:
    """Find company acquisitions in Reuters news.

    The workspace must hold no other work.
    """
    with open_workspace(workers) as workspace:
        show(summary_lines(relgraph.demo(workspace, teacher=teacher)))


def run(
    corpus: Annotated[list[Path] | None, typer.Argument(help=options.CORPUS_HELP)] = None,
    relations: Annotated[Path | None, typer.Option(help="The relations, in TOML.")] = None,
    seeds: Annotated[Path | None, typer.Option(help="Known facts, in CSV.")] = None,
    labels: Annotated[Path | None, typer.Option(help="Labelled documents, in JSON Lines.")] = None,
    out: options.Out = None,
    replace: options.ReplaceDocuments = False,
    prune: options.Prune = False,
    relearn: Annotated[
        bool, typer.Option("--relearn", help="Learn again, however little has changed.")
    ] = False,
    teacher: options.Teacher = None,
    budget: options.Budget = None,
    parser: options.Parser = None,
    column: options.Columns = None,
    encoding: options.Encoding = None,
    workers: options.WorkerCount = None,
    cluster: options.Cluster = None,
) -> None:
    """Learn rules and extract facts, skipping what is up to date.

    Files and options given earlier in this workspace need not be given again.
    """
    with open_workspace(workers, cluster) as workspace:
        summary = relgraph.run(
            workspace,
            corpus or (),
            relations,
            seeds=seeds,
            labels=labels,
            out=out,
            replace=replace,
            prune=prune,
            relearn=relearn,
            teacher=teacher,
            budget=budget,
            parser=parser,
            columns=options.columns(column),
            encoding=encoding,
        )
    show(summary_lines(summary), beside=out)


def status(as_json: options.Json = False) -> None:
    """Show what the workspace holds, and what is not up to date."""
    with open_workspace() as workspace:
        summary = relgraph.status(workspace)
    if as_json:
        show_json([summary])
    else:
        show(summary_lines(summary))
