"""Match the nodes of a gold graph to a relation's rules."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product

from relgraph.entailment.nodes import RuleNode
from relgraph.entailment.shallow_parse import SLOT, swap_slots
from relgraph.records import Relation, text_key
from relgraph.rules.wording import standard_texts


def gold_edges(
    relation: Relation, nodes: Sequence[RuleNode], edges: Iterable[tuple[str, str]]
) -> list[tuple[str, str]]:
    """Return, by rule id, the edges that join two of `nodes`. Several rules may share a text."""
    first, second, *_ = (f"{{{role}}}".casefold() for role in relation.roles)
    short = {} if {"a", "b"} & relation.all_roles.keys() else {"{a}": first, "{b}": second}

    def key(text: str) -> str:
        plain = text_key(text).removesuffix(".")
        plain = SLOT.sub(lambda slot: short.get(slot[0], slot[0]), plain)
        return min(plain, swap_slots(plain, first, second)) if relation.symmetric else plain

    ids = defaultdict(list)
    for node in nodes:
        ids[node.id].append(node.id)
        others = standard_texts(node.pattern, relation) if node.pattern else ()
        for name in set(map(key, {node.text, *others})):
            ids[name].append(node.id)
    found = {edge for left, right in edges for edge in product(ids[key(left)], ids[key(right)])}
    return sorted(edge for edge in found if edge[0] != edge[1])
