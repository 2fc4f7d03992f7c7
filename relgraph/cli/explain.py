"""`relgraph explain`."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

import relgraph
from relgraph.cli import options
from relgraph.cli.console import open_workspace
from relgraph.cli.render import fact_title, indented, rule_lines, show, show_json
from relgraph.limits import MIN_ROLES
from relgraph.outputs.marking import marked
from relgraph.records import Fact

if TYPE_CHECKING:
    from relgraph.api.explain import Explanation, RuleExplanation
    from relgraph.extraction.diagnose import Diagnosis
    from relgraph.extraction.reasons import Reason
    from relgraph.store.graph.findings import Evidence, GraphFact

EVIDENCE_SHOWN = 10
REASONS_SHOWN = 6
WEIGHTS_SHOWN = 8


def explain(
    query: Annotated[
        list[str],
        typer.Argument(
            help="A fact's or rule's id, entities' names, a rule with {roles}, or a sentence."
        ),
    ],
    relation: options.OneRelation = None,
    limit: Annotated[int, typer.Option(min=1, max=10_000, help="The most facts to show.")] = 5,
    as_json: options.Json = False,
) -> None:
    """Show the reasons for a fact, a rule or a typed sentence."""
    with open_workspace() as workspace:
        explanation = relgraph.explain(workspace, *query, relation=relation, limit=limit)
    if as_json:
        show_json([explanation])
    else:
        show(["\n\n".join("\n".join(block) for block in _blocks(explanation))])


def _blocks(explanation: Explanation) -> Iterator[list[str]]:
    yield from map(_graph_fact, explanation.facts)
    yield from map(_extracted_fact, explanation.extracted, explanation.reasons, strict=True)
    if explanation.diagnoses:
        yield ["No entity has this name, and as a sentence it gives no fact."]
    for sentence, diagnoses in groupby(explanation.diagnoses, lambda each: each.sentence):
        yield _diagnosis(sentence, list(diagnoses))
    yield from map(_rule, explanation.rules)
    for rule in explanation.unknown_rules:
        remedy = "  It is no candidate: nothing learned has its form. `review --add` adds it."
        yield [f"Rule of {rule.relation}: {rule.text}", remedy]


def _graph_fact(fact: GraphFact) -> list[str]:
    lines = [f"id {fact.id}"]
    for each in fact.evidence[:EVIDENCE_SHOWN]:
        lines.append(f"{each.example.document}: {marked(each.example)}")
        lines.append(f"  {_factuality(each)}, {each.confidence:.2f}, by {each.rule}")
    if more := len(fact.evidence[EVIDENCE_SHOWN:]):
        lines.append(f"... and {more:,} more places, which --json lists")
    return [f"Fact {fact_title(fact)}", *indented(lines)]


def _weights(reasons: Sequence[Reason]) -> list[str]:
    return [
        f"{'raised' if each.weight > 0 else 'lowered'} by {abs(each.weight):.1f}: {each.text}"
        for each in reasons[:WEIGHTS_SHOWN]
    ]


def _factuality(stated: Fact | Evidence) -> str:
    return stated.factuality + ", ended" * stated.ended


def _extracted_fact(fact: Fact, reasons: Sequence[Reason]) -> list[str]:
    names = ", ".join(f"{role}: {each.entity or '?'}" for role, each in fact.args.items())
    return [
        f"Fact {fact.relation}({names})",
        f"  {marked(fact.example)}",
        f"    {_factuality(fact)}, {fact.confidence:.2f}, by {fact.rules[0].text}",
        *indented(indented(_weights(reasons))),
    ]


def _diagnosis(sentence: str, diagnoses: list[Diagnosis]) -> list[str]:
    mentions = ", ".join(f"{name} ({kind})" for name, kind in diagnoses[-1].mentions)
    reasons = []
    for each in diagnoses:
        for reason, details in _reasons(each).items():
            reasons += [f"{each.relation}: {reason}", *indented(details)]
    return [" ".join(sentence.split()), *indented([f"Mentions: {mentions or 'none'}", *reasons])]


def _reasons(diagnosis: Diagnosis) -> dict[str, list[str]]:
    """Return why there is no fact, each reason with its details."""
    if diagnosis.unfilled:
        return {f"no mention has the type of {' or '.join(diagnosis.unfilled)}.": []}
    if len(diagnosis.mentions) < MIN_ROLES:
        return {"there are too few mentions to fill the roles.": []}
    reasons = {
        f"{fact.rules[0].text} matches, but at {fact.confidence:.2f}, under the threshold.": [
            marked(fact.example),
            *_weights(why),
        ]
        for fact, why in zip(diagnosis.matched, diagnosis.reasons, strict=True)
    }
    for fact in diagnosis.unselected:
        remedy = "`review --accept` selects it."
        reasons[f"{fact.rules[0].text} would match, but is not selected. {remedy}"] = []
    return dict(list(reasons.items())[:REASONS_SHOWN]) or {"no short path joins the mentions.": []}


def _rule(rule: RuleExplanation) -> list[str]:
    title, *details = rule_lines(rule.standing)
    lines = [f"{'In' if rule.standing.selected else 'Out'}: {rule.why}"]
    for step in rule.chain or ():
        lines.append(f"  {step.premise}  =>  {step.hypothesis}")
        lines.append(f"    {step.probability:.2f}, {step.engine}: {step.reason}")
    return [f"Rule of {title}", *details, *indented(lines)]
