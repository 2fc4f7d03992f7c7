"""One self-contained HTML page about a workspace. Its layout is in report.html."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import jinja2

from relgraph.analyst import drawing
from relgraph.analyst.drawing import Box, Drawing, Line, lay_out, wrapped
from relgraph.api.resuming import finish_changes
from relgraph.api.rule_status import RuleStatus, rule_statuses
from relgraph.api.status import RelationSummary, summarise
from relgraph.evaluation.counts import Counts
from relgraph.outputs.kinds import REPORT
from relgraph.outputs.writing import check_output, output_stream
from relgraph.pipeline.inputs.relations import relations_for
from relgraph.records import Example, Relation
from relgraph.semantics.records import CoreSynset
from relgraph.store.graph.analyst import (
    CoreLink,
    RuleGroup,
    read_core_links,
    read_hierarchy,
    why_rule,
)
from relgraph.store.graph.findings import GraphFact, find_facts
from relgraph.store.graph.subgraphs import read_core
from relgraph.workspace import Workspace

MAX_RELATIONS = 50
DRAWN_SENSES = 15
DRAWN_RULES = 25
CONTEXT_CHARACTERS = 200  # kept on either side of a sentence's arguments


@dataclass(frozen=True)
class Curve:
    points: list[Counts]
    in_force: Counts  # at the active threshold
    threshold: float


@dataclass(frozen=True)
class Section:
    relation: Relation
    counts: RelationSummary
    senses: int
    subgraph: Drawing | None
    hierarchy: Drawing | None
    drawn_rules: int
    kept: list[RuleStatus]
    dropped: list[tuple[RuleStatus, str]]  # with the reason
    facts: list[GraphFact]


def write_report(
    workspace: Workspace,
    path: Path | str | None = "report.html",
    *,
    gold: Path | str | None = None,
    corpus: Sequence[Path] = (),
    relation: str | None = None,
    limit: int = 25,
) -> None:
    """Write the page, with at most `limit` rows in each table of a relation.

    `gold` adds curves. Its documents come from `corpus` if that is given, else from the workspace.
    """
    check_output(path, REPORT, [gold, *corpus])
    finish_changes(workspace)
    relations, summary = relations_for(workspace, relation), summarise(workspace)
    counts = {each.name: each for each in summary.relations}
    curves = _curves(workspace, Path(gold), corpus) if gold else {}
    shown = relations[:MAX_RELATIONS]
    sections = [
        _section(workspace, each, counts[each.name], limit)
        for each in workspace.progress.track(shown, "Reading the graph", len(shown))
    ]
    page = _template().render(
        summary=summary,
        sections=sections,
        curves=curves,
        relations_left_out=len(relations) - len(shown),
        drawing=drawing,
    )
    with output_stream(path, REPORT) as stream:
        stream.write(page)


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"pieces": _pieces, "number": "{:,}".format, "share": "{:.2f}".format}
    return environment.get_template("report.html")


def _curves(workspace: Workspace, gold: Path, corpus: Sequence[Path]) -> dict[str | None, Curve]:
    """Return each judged relation's curve, and under None that of them all."""
    from relgraph.evaluation.workspace import evaluate_facts

    scores, threshold = evaluate_facts(workspace, gold, corpus)
    curves: dict[str | None, Curve] = {}
    for name, counts in [(None, scores.overall(threshold)), *scores.by_relation(threshold).items()]:
        points = dict.fromkeys(c for c in scores.curve(name).values() if c.right + c.wrong)
        curves[name] = Curve(list(points), counts, threshold)
    return curves


def _section(
    workspace: Workspace, relation: Relation, counts: RelationSummary, limit: int
) -> Section:
    graph, name = workspace.graph, relation.name
    core = read_core(graph, name)
    links = read_core_links(graph, name, [each.id for each in core[:DRAWN_SENSES]])
    groups = read_hierarchy(graph, name, DRAWN_RULES)
    rules = sorted(
        rule_statuses(workspace, relation).values(),
        key=lambda rule: (-rule.matches, -(rule.confidence or 0), rule.rule, rule.id),
    )
    dropped = sorted((r for r in rules if not r.selected), key=lambda r: not r.verdict)[:limit]
    return Section(
        relation=relation,
        counts=counts,
        senses=len(core),
        subgraph=_draw_subgraph(name, core[:DRAWN_SENSES], links) if core else None,
        hierarchy=_draw_hierarchy(groups) if groups else None,
        drawn_rules=sum(len(group.rules) for group in groups),
        kept=[rule for rule in rules if rule.selected][:limit],
        dropped=[(rule, why_rule(graph, name, rule.id)) for rule in dropped],
        facts=find_facts(graph, limit, relation=name),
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


def _pieces(example: Example) -> Iterator[tuple[str, list[str]]]:
    """Cut a sentence where its arguments start and end, and give each piece's roles."""
    text = example.sentence
    spans = {role: (a, b) for role, (a, b) in example.spans.items() if 0 <= a < b <= len(text)}
    cuts = sorted({0, len(text), *(end for span in spans.values() for end in span)})
    for start, end in pairwise(cuts):
        piece = text[start:end]
        if len(piece) > 2 * CONTEXT_CHARACTERS:
            piece = f"{piece[:CONTEXT_CHARACTERS]} […] {piece[-CONTEXT_CHARACTERS:]}"
        yield piece, [role for role, (a, b) in spans.items() if a <= start and end <= b]
