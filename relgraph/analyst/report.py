"""One self-contained HTML page about a workspace. Its layout is in templates/report.html."""

import base64
import hashlib
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from relgraph.analyst.pictures import Pictures, draw_relation
from relgraph.analyst.templating import TEMPLATES, environment
from relgraph.api.lookup import list_facts
from relgraph.api.resuming import finish_changes
from relgraph.api.rule_status import RuleStatus, rule_statuses
from relgraph.api.status import RelationSummary, summarise
from relgraph.evaluation.counts import Counts
from relgraph.outputs.kinds import REPORT
from relgraph.outputs.writing import check_output, output_stream
from relgraph.pipeline.inputs.relations import relations_for
from relgraph.records import Relation
from relgraph.store.graph.analyst import (
    why_rule,
)
from relgraph.store.graph.findings import FactPage, GraphFact
from relgraph.workspace import Workspace

MAX_RELATIONS = 50
MAX_FACTS = 10_000  # stated ones in all, and as many that are planned or denied
RULES_A_TABLE = 25


@dataclass(frozen=True)
class Curve:
    points: list[Counts]
    in_force: Counts  # at the active threshold
    threshold: float


@dataclass(frozen=True)
class Section:
    relation: Relation
    counts: RelationSummary
    stated: FactPage
    unstated: FactPage
    kept: list[RuleStatus]
    dropped: list[tuple[RuleStatus, str]]  # with the reason
    pictures: Pictures


def write_report(
    workspace: Workspace,
    path: Path | str | None = "report.html",
    *,
    gold: Path | str | None = None,
    corpus: Sequence[Path] = (),
    relation: str | None = None,
    limit: int | None = None,
) -> None:
    """Write the page, with all the facts up to MAX_FACTS, or `limit` rows in each table.

    `gold` adds curves. Its documents come from `corpus` if that is given, else from the workspace.
    """
    check_output(path, REPORT, [gold, *corpus])
    finish_changes(workspace)
    relations, summary = relations_for(workspace, relation), summarise(workspace)
    counts = {each.name: each for each in summary.relations}
    curves = _curves(workspace, Path(gold), corpus) if gold else {}
    shown = relations[:MAX_RELATIONS]
    most_facts = limit or _fair_share([counts[each.name].facts for each in shown])
    sections = [
        _section(workspace, each, counts[each.name], limit or RULES_A_TABLE, most_facts)
        for each in workspace.progress.track(shown, "Reading the graph", len(shown))
    ]
    templates, script = environment(), (TEMPLATES / "search.js").read_text("utf-8")
    templates.filters["grouped"] = _grouped
    page = templates.get_template("report.html").render(
        summary=summary,
        sections=sections,
        curves=curves,
        relations_left_out=len(relations) - len(shown),
        script=script,
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    with output_stream(path, REPORT) as stream:
        stream.write(page)


def _fair_share(sizes: list[int]) -> int:
    """Return the most facts that each relation may show. A small one leaves more for the rest."""
    return bisect_right(
        range(1, MAX_FACTS + 1), MAX_FACTS, key=lambda n: sum(min(n, s) for s in sizes)
    )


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
    workspace: Workspace,
    relation: Relation,
    counts: RelationSummary,
    most_rules: int,
    most_facts: int,
) -> Section:
    graph, name = workspace.graph, relation.name
    rules = sorted(
        rule_statuses(workspace, relation).values(),
        key=lambda rule: (
            not rule.is_specific,
            -rule.matches,
            -(rule.confidence or 0),
            rule.rule,
            rule.id,
        ),
    )
    dropped = sorted(
        (r for r in rules if not r.selected),
        key=lambda r: (not r.verdict, not r.is_specific, -r.expected_errors),
    )[:most_rules]
    return Section(
        relation=relation,
        counts=counts,
        stated=list_facts(workspace, name, status="stated", limit=most_facts),
        unstated=list_facts(workspace, name, status="unstated", limit=most_facts),
        kept=[rule for rule in rules if rule.selected][:most_rules],
        dropped=[(rule, why_rule(graph, name, rule.id)) for rule in dropped],
        pictures=draw_relation(graph, name),
    )


def _grouped(facts: list[GraphFact]) -> list[tuple[str, list[GraphFact]]]:
    """Group facts by the entity in their first role, in the order of the alphabet."""
    groups = defaultdict(list)
    for fact in facts:
        name, id = (next(iter(each.values())) for each in (fact.entities, fact.entity_ids))
        groups[name.casefold(), name, id].append(fact)
    return [(name, its) for (_, name, _), its in sorted(groups.items())]
