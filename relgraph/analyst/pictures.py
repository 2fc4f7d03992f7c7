"""Draw what a relation means: its subgraph, and the hierarchy of its rules."""

from dataclasses import dataclass

from relgraph.analyst.drawing import Box, Drawing, Line, lay_out, wrapped
from relgraph.semantics.records import CoreSynset
from relgraph.store.graph.analyst import CoreLink, RuleGroup, read_core_links, read_hierarchy
from relgraph.store.graph.connection import Graph
from relgraph.store.graph.rules import count_rules
from relgraph.store.graph.subgraphs import read_core

DRAWN_SENSES = 15
DRAWN_RULES = 25


@dataclass(frozen=True)
class Pictures:
    subgraph: Drawing | None
    senses: int
    hierarchy: Drawing | None
    drawn_rules: int
    rules: int


def draw_relation(graph: Graph, name: str) -> Pictures:
    core = read_core(graph, name)
    links = read_core_links(graph, name, [each.id for each in core[:DRAWN_SENSES]])
    groups = read_hierarchy(graph, name, DRAWN_RULES)
    return Pictures(
        subgraph=_draw_subgraph(name, core[:DRAWN_SENSES], links) if core else None,
        senses=len(core),
        hierarchy=_draw_hierarchy(groups) if groups else None,
        drawn_rules=sum(len(group.rules) for group in groups),
        rules=count_rules(graph, name).candidates,
    )


def _draw_subgraph(relation: str, core: list[CoreSynset], links: list[CoreLink]) -> Drawing:
    root = Box(wrapped(relation, "strong"), "relation")
    boxes: dict[str, Box] = {}
    for synset in core:  # the top ones come first
        own = [link for link in links if link.synset == synset.id and not synset.top]
        kinds = sorted({kind.lower().replace("_", " ") for link in own for kind in link.kinds})
        lines = [
            *wrapped(f"{synset.id} × {synset.count:,}", "strong"),
            *wrapped(synset.gloss or ""),
            *wrapped(f"linked by {', '.join(kinds)}" if kinds else "", "faint"),
        ]
        parents = [boxes[link.top] for link in own] or [root]
        boxes[synset.id] = Box(lines, "top" if synset.top else "sense", parents)
    return lay_out([root, *boxes.values()])


def _draw_hierarchy(groups: list[RuleGroup]) -> Drawing:
    boxes: dict[int, Box] = {}
    for group in groups:
        lines: list[Line] = []
        # Several patterns may read the same.
        for rule, selected in dict.fromkeys(zip(group.rules, group.selected, strict=True)):
            lines += wrapped(f"≡ {rule}" if lines else rule, "" if selected else "struck", "  ")
        parents = [boxes[each] for each in group.entailed_groups]
        boxes[group.group] = Box(lines, "rule" if parents else "base", parents)
    return lay_out(list(boxes.values()))
