"""Neo4j Browser: a link to a view of the graph, the style, and the queries as favourites."""

import json
import zipfile
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, quote_plus

from relgraph.analyst.asking import stored_relation
from relgraph.analyst.catalogue import analyst_queries
from relgraph.errors import check_choice
from relgraph.files import replacing
from relgraph.store.graph.connection import Graph
from relgraph.store.graph.findings import FactCounts, count_facts
from relgraph.store.graph.rules import count_rules, relation_names
from relgraph.store.server.address import Address
from relgraph.store.server.configuration import BROWSER_STYLE
from relgraph.workspace import Workspace

VIEWS = {"subgraph": "subgraph", "hierarchy": "hierarchy_graph", "facts": "facts_graph"}
# The relation's name as the graph spells it, however it was typed.
ANY_SPELLING = (
    "head(COLLECT { MATCH (named:Relation:Relgraph) WHERE toLower(replace(named.name, '_', ' ')) = "
    "toLower(replace($relation, '_', ' ')) RETURN named.name })"
)


@dataclass(frozen=True)
class BrowserLink:
    url: str  # it puts the view's query into Browser's editor, and holds no password
    relation: str | None  # None while the graph has no relation
    address: Address
    style: Path  # GraSS, to drop on the Browser of a server that relgraph does not run
    favourites: Path  # a zip, to drop on Browser
    scope: str = ""  # what the view shows, and what it leaves out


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
    url, scope = view_link(graph, relation, view)
    folder = workspace.home / "browser"
    workspace.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.mkdir(mode=0o700, exist_ok=True)
    style, favourites = folder / "relgraph.grass", folder / "favourites.zip"
    with replacing(style) as draft:
        draft.write_text(grass(), "utf-8")
    write_favourites(favourites)
    return BrowserLink(url, relation, graph.address, style, favourites, scope)


def view_link(graph: Graph, relation: str | None, view: str) -> tuple[str, str]:
    """Return the link, and what the view shows and leaves out."""
    url = graph.address.browser_url
    if graph.address.database:
        url += f"&db={quote(graph.address.database)}"
    if not relation:
        return url, ""
    query = analyst_queries()[VIEWS[view]]
    scope = _scope(graph, relation, view, query.defaults["limit"])
    text = f"// {scope}\n{query.filled(query.defaults | {'relation': relation})}"
    return f"{url}&cmd=edit&arg={_argument(text)}", scope


def _scope(graph: Graph, relation: str, view: str, limit: int) -> str:
    if view == "facts":
        total, things = count_facts(graph).get(relation, FactCounts()).asserted, "asserted facts"
    else:
        rules = count_rules(graph, relation)
        total, things = (
            (rules.synsets, "senses") if view == "subgraph" else (rules.selected, "selected rules")
        )
    if total <= limit:
        return f"This draws all {total:,} {things}."
    return f"This draws {limit} of {total:,} {things}. Raise the {limit} after LIMIT to see more."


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
            optional = query.defaults
            if "limit" in optional:
                lines.append(f"// Needs :param limit => 50, or null for {optional['limit']}")
            expressions = {
                "relation": ANY_SPELLING,
                "limit": f"toInteger(coalesce($limit, {optional.pop('limit', 0)}))",
            }
            text = query.filled(optional, expressions)
            archive.writestr(f"relgraph/{query.name}.cypher", "\n".join([*lines, text]))


def _argument(text: str) -> str:
    """Browser decodes the link before it looks for the argument, so its end marks need escapes."""
    return quote_plus(text.replace("&", r"\u0026").replace("#", r"\u0023"), safe="(),:")
