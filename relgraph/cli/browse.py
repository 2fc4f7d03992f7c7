"""`relgraph browse`: see the graph in Neo4j Browser."""

import os
import sys
import webbrowser
from dataclasses import replace
from typing import Annotated

import typer

import relgraph
from relgraph.cli.console import open_workspace, say
from relgraph.cli.options import any_case
from relgraph.cli.render import show


def browse(
    relation: Annotated[
        str | None, typer.Argument(help="The relation to show. Default: the first.")
    ] = None,
    view: Annotated[
        str, typer.Option(callback=any_case, help="subgraph, hierarchy or facts.")
    ] = "subgraph",
    launch: Annotated[
        bool, typer.Option("--open/--no-open", help="Open the link, where there is a display.")
    ] = True,
) -> None:
    """Open Neo4j Browser on a relation, and say how to log in."""
    with open_workspace() as workspace:
        link = relgraph.browse(workspace, relation, view)
    show(replace(link.address, browser_url=link.url).describe().splitlines())
    if not (launch and _has_display() and webbrowser.open(link.url)):
        say("\nOpen the link in a web browser.")
    if link.relation:
        say(f"Log in, then run the query in the editor to draw the {view} of {link.relation}.")
        say(link.scope)
    else:
        say("The graph has no relation yet. `relgraph run` or `relgraph demo` fills it.")
    say(f"For the analyst queries as favourites, drop {link.favourites} on the page.")
    if not link.address.password_file:
        say(f"For relgraph's colours and captions, drop {link.style} on it too.")


def _has_display() -> bool:
    """Without one, `webbrowser` would start a text browser, which cannot show Neo4j's."""
    names = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform != "linux" or any(os.environ.get(name) for name in names)
