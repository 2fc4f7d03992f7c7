"""`relgraph assign`: which relation an unlabelled rule expresses."""

from typing import Annotated, Any

import typer

import relgraph
from relgraph.cli import options
from relgraph.cli.console import open_workspace
from relgraph.cli.render import show, show_json, table


def assign(
    rules: Annotated[list[str], typer.Argument(metavar="RULE...", help='Like "{a} wed {b}".')],
    types: Annotated[str, typer.Option(help="The types of the slots, like PERSON,PLACE.")] = "",
    every: Annotated[bool, typer.Option("--all", help="List the runners-up too.")] = False,
    as_json: options.Json = False,
) -> None:
    """Name each rule's most likely relation, from the relations' subgraphs."""
    with open_workspace() as workspace:
        rankings = relgraph.assign(workspace, rules, types.split(",") if types else ())
    rows: list[dict[str, Any]] = []
    for rule, ranking in rankings.items():
        rows += map(vars, ranking if every else ranking[:1])
        if not ranking:
            rows.append({"rule": rule, "relation": None, "score": 0.0, "synsets": ()})
    if as_json:
        show_json(rows)
        return
    cells = (
        (row["rule"], row["relation"] or "none", f"{row['score']:.2f}", " ".join(row["synsets"]))
        for row in rows
    )
    show(table(["Rule", "Relation", "Score", "Through"], cells))
