"""`relgraph export`: rules, facts or the graph as a file."""

from typing import Annotated

import typer

import relgraph
from relgraph.choices import GRAPH_PARTS
from relgraph.cli import options
from relgraph.cli.console import open_workspace, say
from relgraph.cli.render import count

app = typer.Typer(
    help="Write the rules, the facts, the texts or the graph to a file.", no_args_is_help=True
)


@app.command()
def rules(out: options.Out = None) -> None:
    """The active selection, for `extract --rules` and the spaCy component."""
    with open_workspace() as workspace:
        say(f"Wrote {count(relgraph.export_rules(workspace, out), 'rule')}.")


@app.command()
def facts(
    out: options.Out = None,
    format: Annotated[
        str | None, typer.Option(help="jsonl or csv. Default: by the file's name.")
    ] = None,
    relation: options.OneRelation = None,
) -> None:
    """Each place where the corpus states a fact, as JSON Lines or CSV."""
    with open_workspace() as workspace:
        written = relgraph.export_facts(workspace, out, format and format.lower(), relation)
    say(f"Wrote {count(written, 'fact')}.")


@app.command()
def texts(out: options.Out = None) -> None:
    """The stored documents, in whose texts the facts' offsets count, as JSON Lines."""
    with open_workspace() as workspace:
        say(f"Wrote {count(relgraph.export_texts(workspace, out), 'document')}.")


@app.command()
def graph(
    out: options.Out = None,
    parts: Annotated[
        list[str] | None,
        typer.Option("--part", help=f"{', '.join(GRAPH_PARTS)}; repeatable. Default: all."),
    ] = None,
    relation: options.OneRelation = None,
) -> None:
    """Facts with their evidence, rules with their entailments, and subgraphs, as GraphML."""
    with open_workspace() as workspace:
        nodes, edges = relgraph.export_graph(workspace, out, parts or GRAPH_PARTS, relation)
    say(f"Wrote {count(nodes, 'node')} and {count(edges, 'edge')}.")
