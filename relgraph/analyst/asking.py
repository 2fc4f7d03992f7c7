"""Run an analyst's Cypher: their own, or a query of the catalogue."""

import re
from collections.abc import Mapping
from contextlib import nullcontext
from difflib import get_close_matches
from typing import Any

from relgraph.analyst.catalogue import NamedQuery, analyst_queries
from relgraph.errors import RelgraphError
from relgraph.loaders.relations import name_key
from relgraph.store.graph.connection import Graph, Table, WriteRefused
from relgraph.store.graph.rules import relation_names
from relgraph.workspace import Workspace

MISSING_PARAMETERS = re.compile(r"Expected parameter\(s\): (.*)")


def run_cypher(
    workspace: Workspace,
    query: str,
    parameters: Mapping[str, Any] | None = None,
    *,
    write: bool = False,
) -> Table:
    """Run Cypher, or the analyst query of that name. Unless `write` is set, it may only read."""
    values = dict(parameters or {})
    if named := named_query(query):
        query, values = named.text, named.bind(values)
        if "relation" in values:
            values["relation"] = stored_relation(workspace.graph, values["relation"])
    try:
        with workspace.writing() if write else nullcontext():
            return workspace.graph.run_text(query, values, write=write)
    except WriteRefused:
        raise WriteRefused("The query would change the graph. To allow it, add --write.") from None
    except RelgraphError as error:
        if missing := MISSING_PARAMETERS.search(str(error)):
            options = " ".join(f"--param {name}=..." for name in missing[1].split(", "))
            raise RelgraphError(f"A parameter has no value. Add {options}") from None
        raise


def named_query(query: str) -> NamedQuery | None:
    """Return the query that one word names; None for more, which is Cypher."""
    word, known = query.strip(), analyst_queries()
    if not word:
        raise RelgraphError("The query is empty. Give Cypher, or a name from `cypher --list`.")
    if not re.fullmatch(r"[\w./-]+", word):
        return None
    name = word.lower().removeprefix("analyst/").removesuffix(".cypher").replace("-", "_")
    if name in known:
        return known[name]
    guess = "".join(f" Did you mean {each}?" for each in get_close_matches(name, known, 1))
    raise RelgraphError(f"No query is named {word!r}.{guess} `relgraph cypher --list` has them.")


def stored_relation(graph: Graph, name: str) -> str:
    """Return a relation's name as the graph spells it. An empty answer would hide a slip."""
    names = sorted(relation_names(graph))
    if found := [each for each in names if name_key(each) == name_key(name)]:
        return found[0]
    known = f"The relations are: {', '.join(names)}." if names else "Run `relgraph run` first."
    raise RelgraphError(f"The graph has no relation {name!r}. {known}")
