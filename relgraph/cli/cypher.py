"""`relgraph cypher`: ask the graph."""

import json
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any, TextIO, cast

import typer

from relgraph.analyst.catalogue import analyst_queries
from relgraph.cli import options
from relgraph.cli.console import open_workspace, say
from relgraph.cli.render import count, show, show_json, table
from relgraph.outputs.tables import write_csv
from relgraph.terminal import StandardOutput

if TYPE_CHECKING:
    from relgraph.store.graph.connection import Table

WHOLE_NUMBERS = range(-(2**63), 2**63)  # those that Neo4j can hold


def cypher(
    query: Annotated[
        str | None,
        typer.Argument(
            metavar="QUERY", help="Cypher, a name from --list, or - for standard input."
        ),
    ] = None,
    pairs: Annotated[
        list[str] | None,
        typer.Option(
            "--param",
            "-p",
            metavar="NAME=VALUE",
            help="A parameter; repeatable. In your own Cypher, a value may be JSON.",
        ),
    ] = None,
    as_json: options.Json = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    write: Annotated[bool, typer.Option("--write", help="Let the query change the graph.")] = False,
    listing: Annotated[
        bool, typer.Option("--list", help="List the named queries; with a name, print that one.")
    ] = False,
) -> None:
    """Run Cypher, or one of the named queries."""
    if as_json and as_csv:
        raise typer.BadParameter("give --json or --csv, not both.")
    if listing and not query:
        return show(_catalogue())
    if query is None:
        raise typer.BadParameter("give a query, or --list to see the named ones.")

    from relgraph.analyst.asking import named_query, run_cypher

    query = sys.stdin.buffer.read().decode("utf-8-sig") if query == "-" else query
    named = named_query(query)
    if listing:
        return show((named.text if named else query).splitlines())
    parameters = dict(_parameter(pair, typed=not named) for pair in pairs or ())
    with open_workspace() as workspace:
        answer = run_cypher(workspace, query, parameters, write=write)
    if as_json:
        show_json(answer.rows)
    elif answer.columns:
        (_show_csv if as_csv else _show_table)(answer)
    if write:
        changes = (f"{name.replace('_', ' ')}: {n:,}" for name, n in answer.changes.items())
        say(", ".join(changes).capitalize() or "Nothing changed.")


def _catalogue() -> Iterator[str]:
    for query in analyst_queries().values():
        parameters = (
            name if each.default is None else f"[{name}={each.default}]"
            for name, each in query.parameters.items()
        )
        yield " ".join([query.name, *parameters])
        yield f"    {query.title}"


def _parameter(pair: str, typed: bool) -> tuple[str, Any]:
    """A named query knows its parameters' types. In other Cypher, the value must tell."""
    name, equals, text = pair.partition("=")
    if not (name and equals):
        raise typer.BadParameter(f"write --param NAME=VALUE, not {pair!r}.")
    try:
        return name.removeprefix("$"), _json_value(text) if typed else text
    except ValueError:
        return name.removeprefix("$"), text


def _json_value(text: str) -> Any:
    """Refuse numbers that Neo4j cannot hold: an id such as 12e4567 is meant as text."""
    value = json.loads(text, parse_int=_whole_number)
    json.dumps(value, allow_nan=False)
    return value


def _whole_number(digits: str) -> int:
    if int(digits) not in WHOLE_NUMBERS:
        raise ValueError(digits)
    return int(digits)


def _show_csv(answer: Table) -> None:
    """Plain lists and maps are JSON. Nodes, edges and paths are as the table shows them."""
    rows = (
        [json.dumps(v, ensure_ascii=False) if type(v) in (list, dict, bool) else v for v in row]
        for row in map(dict.values, answer.rows)
    )
    write_csv(cast(TextIO, StandardOutput()), answer.columns, rows)


def _show_table(answer: Table) -> None:
    rows = ([" ".join(_text(value).split()) for value in row.values()] for row in answer.rows)
    show(table(answer.columns, rows))
    say(count(len(answer.rows), "row"))


def _text(value: Any) -> str:
    if type(value) is list:
        return f"[{', '.join(map(_text, value))}]"
    if type(value) is dict:
        return "{" + ", ".join(f"{name}: {_text(each)}" for name, each in value.items()) + "}"
    if isinstance(value, float):
        return str(round(value, 4) or value)
    return json.dumps(value) if value is None or isinstance(value, bool) else str(value)
