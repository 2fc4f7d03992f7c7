"""Neo4j Browser: a link to a view of the graph, the style, and the queries as favourites."""

import json
import zipfile
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, quote_plus

from relgraph.analyst.asking import stored_relation
from relgraph.analyst.catalogue import NamedQuery, analyst_queries
from relgraph.errors import check_choice
from relgraph.files import replacing
from relgraph.store.graph.rules import relation_names
from relgraph.store.server.address import Address
from relgraph.store.server.configuration import BROWSER_STYLE
from relgraph.workspace import Workspace

VIEWS = {"subgraph": "subgraph", "hierarchy": "hierarchy_graph", "facts": "facts_graph"}


@dataclass(frozen=True)
class BrowserLink:
    url: str  # it puts the view's query into Browser's editor, and holds no password
    relation: str | None  # None while the graph has no relation
    address: Address
    style: Path  # GraSS, to drop on the Browser of a server that relgraph does not run
    favourites: Path  # a zip, to drop on Browser


def browse(
    workspace: Workspace, relation: str | None = None, view: str = "subgraph"
) -> BrowserLink:
    """Start the server if need be, and return a link to a view of a relation (default: the first).

    The style and the favourites are written into the workspace's folder `browser`.
    """
    check_choice("view", view, VIEWS)
    graph = workspace.graph
    if relation:
        relation = stored_relation(graph, relation)
    else:
        relation = min(relation_names(graph), default=None)
    values = {"relation": relation} if relation else {}

    url = graph.address.browser_url
    if graph.address.database:
        url += f"&db={quote(graph.address.database)}"
    if relation:
        url += f"&cmd=edit&arg={_argument(_ready(analyst_queries()[VIEWS[view]], values))}"

    folder = workspace.home / "browser"
    workspace.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.mkdir(mode=0o700, exist_ok=True)
    style, favourites = folder / "relgraph.grass", folder / "favourites.zip"
    with replacing(style) as draft:
        draft.write_text(grass(), "utf-8")
    write_favourites(favourites)
    return BrowserLink(url, relation, graph.address, style, favourites)


def grass() -> str:
    """Return cypher/style.json as a graph style sheet."""
    lines = []
    for selector, properties in json.loads(BROWSER_STYLE.read_text("utf-8")).items():
        quoted = {n: f'"{v}"' if n == "caption" else v for n, v in properties.items()}
        lines += [f"{selector} {{", *(f"  {n}: {v};" for n, v in quoted.items()), "}"]
    return "\n".join(lines) + "\n"


def write_favourites(path: Path) -> None:
    """Write the analyst queries as Browser exports its own favourites."""
    with zipfile.ZipFile(path, "w") as archive:
        for query in analyst_queries().values():
            needed = [each for each in query.parameters.values() if each.default is None]
            # Browser names a favourite by its first line.
            lines = [f"// {query.name}", f"// {query.title}"]
            lines += [
                f"// First run :param {each.name} => '...'  ({each.meaning})" for each in needed
            ]
            archive.writestr(
                f"relgraph/{query.name}.cypher", "\n".join([*lines, _ready(query, {})])
            )


def _ready(query: NamedQuery, values: dict[str, str]) -> str:
    return query.filled(query.defaults | values)


def _argument(text: str) -> str:
    """Browser decodes the link before it looks for the argument, so its end marks need escapes."""
    return quote_plus(text.replace("&", r"\u0026").replace("#", r"\u0023"), safe="(),:")
