"""Results as text for people, or as JSON Lines."""

import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from relgraph.outputs.marking import marked
from relgraph.outputs.writing import is_stdout
from relgraph.terminal import harmless

if TYPE_CHECKING:
    from relgraph.api.rule_status import RuleStatus
    from relgraph.api.status import RoleSummary, Summary
    from relgraph.store.graph.findings import GraphFact


def show(lines: Iterable[str], beside: Path | None = None) -> None:
    """Print lines; on standard error, if the output `beside` them takes standard output."""
    stream = sys.stderr if beside and is_stdout(beside) else sys.stdout
    stream.writelines(harmless(line) + "\n" for line in lines)


def show_json(records: Iterable[object]) -> None:
    for record in records:
        print(json.dumps(record, default=vars))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    """Align columns: whole numbers to the right, the rest to the left."""
    body = list(rows)
    cells = [header, *([f"{v:,}" if isinstance(v, int) else str(v) for v in row] for row in body)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    aligns = [">" if isinstance(value, int) else "<" for value in (body[0] if body else header)]
    return [
        "  ".join(f"{c:{a}{w}}" for c, a, w in zip(row, aligns, widths, strict=True)).rstrip()
        for row in cells
    ]


def indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def fact_title(fact: GraphFact) -> str:
    arguments = ", ".join(f"{role}: {name}" for role, name in fact.entities.items())
    standing = f"  {fact.verdict}ed" if fact.verdict else "" if fact.asserted else "  not asserted"
    return f"{fact.relation}({arguments})  {fact.confidence:.2f}{standing}"


def rule_lines(rule: RuleStatus) -> list[str]:
    details = [
        "selected" if rule.selected else "not selected",
        rule.verdict and f"{rule.verdict}ed",
        rule.confidence is not None and f"confidence {rule.confidence:.2f}",
        f"matches {rule.matches:,}",
        f"origin {rule.origin}",
        f"id {rule.id}",
    ]
    lines = [", ".join(detail for detail in details if detail), rule.reason]
    lines += [f"- {marked(example)}" for example in rule.examples]
    return [f"{rule.relation}: {rule.rule}", *indented(filter(None, lines))]


def summary_lines(summary: Summary) -> list[str]:
    loaded = {
        "seed": summary.seeds,
        "labelled document": summary.labels,
        "aliased name": summary.aliases,
    }
    held = [count(summary.documents, "document")]
    held += [count(number, noun) for noun, number in loaded.items() if number]
    lines = [f"Workspace {summary.home}: {', '.join(held)}."]
    if summary.relations:
        header = ["Relation", "Rules found", f"Kept ({summary.method})", "Facts", "Asserted"]
        rows = [(r.name, r.candidates, r.selected, r.facts, r.asserted) for r in summary.relations]
        lines += ["", *table(header, rows)]
    for relation in summary.relations:
        if details := [*map(_role_line, relation.roles), *relation.notes]:
            lines += ["", f"Roles of {relation.name}:", *indented(details)]
        if relation.why_empty:
            lines += ["", f"Why {relation.name} has no facts:", *indented(relation.why_empty)]
    if summary.examples:
        lines += ["", "Examples:"]
    for fact in summary.examples:
        lines += indented([fact_title(fact), f"  {marked(fact.evidence[0].example)}"])
    lines += ["", summary.login or "Neo4j is stopped. `relgraph db start` starts it."]
    return [*lines, "", "Next:", *indented(table(["", ""], _next_commands(summary))[1:])]


def _role_line(role: RoleSummary) -> str:
    share = f" (in {role.filled:.0%})" if 0 < role.filled < 1 else ""
    return f"{role.name}{share}: {'; '.join(role.fillers) or 'never filled'}"


def _next_commands(summary: Summary) -> list[tuple[str, str]]:
    pending = dict.fromkeys(step for relation in summary.relations for step in relation.pending)
    if not summary.relations:
        commands = [("relgraph run CORPUS --relations FILE", "extract from your own text")]
        commands += [("relgraph discover CORPUS --out FILE", "draft the relations that it holds")]
        commands += [] if summary.documents else [("relgraph demo", "try it on news")]
    elif not summary.documents:
        commands = [("relgraph run CORPUS", "add documents")]
    elif pending:
        commands = [("relgraph run", f"do what is not up to date: {', '.join(pending)}")]
    elif summary.examples:
        commands = [
            ("relgraph serve", "look facts up, check them and correct them"),
            ("relgraph browse", "see the graph"),
            (f"relgraph explain {summary.examples[0].id}", "why the first example is a fact"),
            ("relgraph review", "judge the rules and facts that matter most"),
            ("relgraph export facts --out facts.csv", "take the facts with you"),
        ]
    else:
        commands = [
            ('relgraph explain "A SENTENCE"', "why a sentence gives no fact"),
            ('relgraph review --add "A RULE"', "type a rule, with roles in braces"),
        ]
    return commands
