"""The whole graph as JSON Lines, users' own nodes and indexes included, and back.

Neo4j's own dump copies its files, which still hold text that was deleted. This holds only what is
in the graph. Each line is a list whose first word says what the rest is.
"""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytz
from neo4j import spatial, time

from relgraph.errors import InputError
from relgraph.store.graph.connection import BATCH_ROWS, Graph, Transaction

SCHEMA_STATEMENT = re.compile(r"CREATE (?:[A-Z]+ )?(?:INDEX|CONSTRAINT) ")
TIMES = {kind.__name__: kind for kind in (time.Date, time.Time, time.DateTime)}
POINTS = {7203: "CartesianPoint", 9157: "CartesianPoint", 4326: "WGS84Point", 4979: "WGS84Point"}

Advance = Callable[[float], None]


def save_graph(graph: Graph, path: Path, advance: Advance) -> None:
    def save(transaction: Transaction) -> None:
        with path.open("w", encoding="ascii") as file:
            for part in ("nodes", "edges"):
                for row in transaction.stream(f"snapshot/read_{part}"):
                    file.writelines(json.dumps([part, *_plain(one)]) + "\n" for one in row["rows"])
                    advance(len(row["rows"]))
            for part in ("constraints", "indexes"):
                for row in transaction.stream(f"snapshot/read_{part}"):
                    file.write(json.dumps(["schema", row["statement"]]) + "\n")

    graph.read_together(save)


def load_graph(graph: Graph, path: Path, advance: Advance) -> None:
    """Fill an empty graph, on a server that nobody else uses."""
    element_ids: dict[str, str] = {}
    try:
        for part, names, rows in _batches(path):
            if part == "nodes":
                [made] = graph.write("snapshot/write_nodes", LABELS=names, rows=rows)
                element_ids.update(made["ids"])
            elif part == "edges":
                # An edge may have been made while the nodes were being saved.
                rows = [
                    (element_ids[start], element_ids[end], properties)
                    for start, end, properties in rows
                    if start in element_ids and end in element_ids
                ]
                graph.write("snapshot/write_edges", TYPE=names, rows=rows)
            elif SCHEMA_STATEMENT.match(names[0]):
                graph.run_text(names[0], write=True)
            advance(len(rows))
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        raise InputError(path.name, None, "the backup's graph is damaged") from error


def _batches(path: Path) -> Iterator[tuple[str, tuple[str, ...], list[Any]]]:
    """Yield rows of one part that have the same labels or type, each part after the one before."""
    waiting: dict[tuple[str, tuple[str, ...]], list[Any]] = defaultdict(list)
    current = "nodes"
    with path.open(encoding="ascii") as file:
        for part, names, *row in map(json.loads, file):
            if part != current:
                yield from ((*key, waiting.pop(key)) for key in list(waiting))
                current = part
            key = part, (names,) if isinstance(names, str) else tuple(names)
            if row:
                row[-1] = {name: _typed(value) for name, value in row[-1].items()}
            waiting[key].append(row)
            if len(waiting[key]) == BATCH_ROWS:
                yield (*key, waiting.pop(key))
    yield from ((*key, rows) for key, rows in waiting.items())


def _plain(row: list[Any]) -> list[Any]:
    *head, properties = row
    return [*head, {name: _tagged(value) for name, value in properties.items()}]


def _tagged(value: Any) -> Any:
    """No property is a map, so a map can stand for each type that JSON lacks."""
    match value:
        case str() | int() | float():
            return value
        case spatial.Point():
            return {"srid": value.srid, "point": list(value)}
        case time.Duration():
            return {"duration": list(value)}
        case list():
            return [_tagged(each) for each in value]
        case bytes() | bytearray():
            return {"bytes": value.hex()}
    zone = getattr(getattr(value, "tzinfo", None), "zone", None)
    return {"time": type(value).__name__, "iso": value.iso_format(), "zone": zone}


def _typed(value: Any) -> Any:
    match value:
        case list():
            return [_typed(each) for each in value]
        case {"srid": srid, "point": coordinates}:
            return getattr(spatial, POINTS[srid])(coordinates)
        case {"duration": [months, days, seconds, nanoseconds]}:
            return time.Duration(months=months, days=days, seconds=seconds, nanoseconds=nanoseconds)
        case {"bytes": digits}:
            return bytes.fromhex(digits)
        case {"time": "DateTime", "iso": text, "zone": str(zone)}:
            return time.DateTime.from_iso_format(text).as_timezone(pytz.timezone(zone))
        case {"time": kind, "iso": text}:
            return TIMES[kind].from_iso_format(text)
    return value
