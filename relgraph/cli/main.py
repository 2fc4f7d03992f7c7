"""The `relgraph` command. Each command's module imports what is slow only when it runs."""

import errno
import io
import os
import signal
import sqlite3
import sys

import typer

from relgraph.cli import (
    assign,
    browse,
    cypher,
    db,
    discover,
    evaluate,
    explain,
    export,
    extract,
    forget,
    load,
    optimize,
    report,
    review,
    rte,
    run,
    serve,
    steps,
    wsd,
)
from relgraph.cli.console import say
from relgraph.errors import RelgraphError
from relgraph.resources.optional_imports import claim_process

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback()
def relgraph() -> None:
    """Turn text into a Neo4j knowledge graph with rules that a person can read.

    Start with `relgraph demo`, or `relgraph run CORPUS --relations FILE`.
    The workspace is $RELGRAPH_HOME, else ./.relgraph.
    """


# Commands, in the order of --help.
app.command()(run.demo)
app.command()(run.run)
app.command()(discover.discover)
app.add_typer(load.app, name="load")
app.command()(steps.induce)
app.command()(steps.subgraph)
app.command()(steps.entail)
app.command()(steps.select)
app.command()(extract.extract)
app.command()(run.status)
app.command()(explain.explain)
app.command()(review.review)
app.command()(serve.serve)
app.command()(browse.browse)
app.command()(cypher.cypher)
app.command()(report.report)
app.command()(forget.forget)
app.add_typer(export.app, name="export")
app.add_typer(evaluate.app, name="evaluate")
app.command()(rte.rte)
app.command()(rte.train_rte)
app.command()(optimize.optimize)
app.command()(assign.assign)
app.command()(wsd.wsd)
app.add_typer(db.app, name="db")


FULL_DISK = "The disk is full. Free some space and run the command again."


def describe(error: Exception) -> str:
    """Put an error in one line."""
    if isinstance(error, sqlite3.Error):
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
            return FULL_DISK
        return (
            f"The workspace's files cannot be used: {error}. Check the disk, or restore a backup."
        )
    if isinstance(error, OSError):
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            return FULL_DISK
        if error.filename:
            return f"{error.filename}: {error.strerror}"
    return str(error)


def main() -> None:
    """Run a command. Typer ends quietly on Ctrl-C (status 130) and on a closed pipe."""
    claim_process()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that workers are stopped too
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            app(prog_name="relgraph")
        finally:
            _flush()
    except BrokenPipeError:
        sys.exit(1)
    except (RelgraphError, OSError, UnicodeError, sqlite3.Error) as error:
        say(f"Error: {describe(error)}")
        sys.exit(1)


def _flush() -> None:
    """Fail here rather than at exit, where Python would report it with a traceback."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
