"""What people have put on relgraph's nodes: properties, labels and edges of their own.

A node that has any is never deleted. When relgraph no longer needs it, it is set aside: it loses
relgraph's edges, and has the label SetAside in place of its own. Writing its key brings it back.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from itertools import starmap
from typing import Any

from relgraph.store.graph.connection import BATCH_ROWS, Graph, Queries, Row, Transaction, batches

OWN_EDGE_TYPES = (
    *("CORE", "BASE", "CANDIDATE_FOR", "HAS_WORD", "USES_SENSE", "ENTAILS", "SELECTED_FOR"),
    *("ENTAILS_OTHERWISE", "HAS_SENTENCE", "ARG", "STATED_IN", "FOUND_BY"),
)
NOTE_EDGE_TYPE = "RELGRAPH_NOTE"  # holds a user's properties while the edge that had them is away

_STEPS = ("rules", "senses", "subgraph", "entail", "select", "extract", "verdicts")
# relgraph's own properties, by label: those that say what a node is, and those that would go stale.
_IDENTIFYING = {
    "Fact": ("id", "relation", "derived"),
    "Entity": ("id", "name", "type", "iso", "derived"),
    "Sentence": ("text", "derived"),
    "Document": ("id", "derived"),
    "Rule": ("id", "relation", "pattern", "text"),
    "Relation": ("name", "roles", "types", "optional", "says", "symmetric"),
}
_DERIVED = {
    "Fact": ("confidence", "asserted", "recorded_verdict", "verdict_keys"),
    "Entity": (),
    "Sentence": ("start",),
    "Document": ("source", "stamp"),
    "Rule": ("words", "verdict", "direct_probability", "direct_reason", "direct_entails"),
    "Relation": ("method", "min_confidence", "k", "sources", *(f"done_{step}" for step in _STEPS)),
}


def own_properties(label: str) -> list[str]:
    return ["key", *_IDENTIFYING[label], *_DERIVED[label]]


def derive(queries: Queries, label: str, values: Iterable[tuple[str, Mapping[str, Any]]]) -> None:
    """Give nodes, by key, the fields of the user's files. A name of relgraph's gets a prefix."""
    taken = own_properties(label)

    def row(key: str, fields: Mapping[str, Any]) -> Row:
        free = {
            f"field_{name}" if name in taken else name: _storable(value)
            for name, value in fields.items()
        }
        return {"key": key, "names": sorted(free), "values": free}

    queries.write_rows("annotations/derive", starmap(row, values))


def _storable(value: Any) -> Any:
    """A property is a plain value, or a list of one kind of them."""
    kinds = set(map(type, value)) if isinstance(value, list) else {type(value)}
    is_plain = len(kinds) == 1 and kinds <= {str, int, float, bool}
    return value if is_plain else json.dumps(value, ensure_ascii=False)


def remove_nodes(queries: Queries, label: str, keys: Iterable[str]) -> int:
    """Delete nodes, but for the annotated ones. Return how many of those were set aside."""
    shape: dict[str, Any] = {
        "LABEL": label,
        "own": own_properties(label),
        "own_edges": OWN_EDGE_TYPES,
        "derived": dict.fromkeys(_DERIVED[label]),
    }
    return sum(
        queries.write("annotations/remove_nodes", rows=batch, **shape)[0]["set_aside"]
        for batch in batches(keys, BATCH_ROWS)
    )


def prune(graph: Graph, label: str) -> int:
    """Remove the facts, entities or rules that nothing supports, as `remove_nodes` does."""
    [unused] = graph.read(f"unused/{label.lower()}")
    return remove_nodes(graph, label, unused["keys"])


def prune_facts(graph: Graph, keys: Iterable[str]) -> None:
    """As `prune`, for just these facts and their entities."""
    [unused] = graph.read("unused/among_facts", keys=list(keys))
    remove_nodes(graph, "Fact", unused["facts"])
    [unused] = graph.read("unused/among_entities", keys=unused["entities"])
    remove_nodes(graph, "Entity", unused["keys"])


def count_set_aside(graph: Graph) -> int:
    return graph.read("annotations/count")[0]["nodes"]


def erase_text(graph: Graph) -> None:
    """Take the words of documents off what is set aside. The users' own additions stay."""
    graph.write("annotations/erase_text")


def rekey(graph: Graph, relations: list[str], changes_of: Callable[[Row], Row]) -> None:
    """Give set-aside relations, facts and rules the keys under which they will come back.

    `changes_of` maps a node's properties to new ones, its key among them.
    """

    def write(transaction: Transaction) -> None:
        nodes = [row["node"] for row in transaction.read("annotations/read", relations=relations)]
        changes = {node["key"]: changes_of(node) for node in nodes}
        moves = {new["key"]: {"key": key, "changes": new} for key, new in changes.items()}
        # A node that stays where it is keeps its key, so whichever wanted that key stays too.
        staying = {node["key"] for node in nodes} - {move["key"] for move in moves.values()}
        while blocked := staying & moves.keys():
            staying = {moves.pop(key)["key"] for key in blocked}
        change_keys(transaction, list(moves.values()))

    graph.write_together(write)


def change_keys(transaction: Transaction, moves: list[Row]) -> None:
    """Apply `changes` to the node with each `key`. Two nodes may exchange their keys."""
    if moves:
        aside = [{"key": each["key"], "changes": {"key": f"~{each['key']}"}} for each in moves]
        transaction.write_rows("annotations/change", aside)
        transaction.write_rows("annotations/change", [m | {"key": f"~{m['key']}"} for m in moves])
