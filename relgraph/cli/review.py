"""`relgraph review`: judge rules and facts, and join entities."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import relgraph
from relgraph.cli import asking, options
from relgraph.cli.console import open_workspace, say
from relgraph.cli.render import count, fact_title, show, show_json
from relgraph.errors import RelgraphError
from relgraph.records import Rule, Verdict

if TYPE_CHECKING:
    from relgraph.workspace import Workspace

JUDGED_FACTS = 10_000  # that are listed


def _named(name: str, help: str) -> object:
    return typer.Option(name, metavar="RULE|FACT", help=help)


def review(
    relation: Annotated[str | None, typer.Argument(help="Only this relation.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="How many to show, a relation.")] = 20,
    facts: Annotated[bool, typer.Option("--facts", help="Facts, and no rules.")] = False,
    duplicates: Annotated[
        bool, typer.Option("--duplicates", help="Entities that may be one, and no rules.")
    ] = False,
    only_list: Annotated[bool, typer.Option("--list", help="Show them; ask nothing.")] = False,
    judged: Annotated[bool, typer.Option("--judged", help="List the verdicts so far.")] = False,
    as_json: options.Json = False,
    out: Annotated[Path | None, typer.Option(help="Write the rules as CSV, to fill in.")] = None,
    file: Annotated[
        Path | None, typer.Option("--from", help="Take verdicts from CSV: relation,rule,verdict.")
    ] = None,
    accept: Annotated[list[str] | None, _named("--accept", "An id, or a rule's text.")] = None,
    reject: Annotated[list[str] | None, _named("--reject", "An id, or a rule's text.")] = None,
    correct: Annotated[
        str | None, typer.Option(metavar="FACT", help="A fact's id; say what is right with --set.")
    ] = None,
    fillers: Annotated[
        list[str] | None, typer.Option("--set", metavar="ROLE=FILLER", help="Repeatable.")
    ] = None,
    add: Annotated[
        list[str] | None, typer.Option(metavar="RULE", help='A new rule: "{person} wed {spouse}".')
    ] = None,
    withdraw: Annotated[list[str] | None, _named("--withdraw", "Undo a verdict.")] = None,
) -> None:
    """Judge the rules and facts whose verdict matters most. The graph follows at once."""
    if bool(correct) != bool(fillers):
        raise RelgraphError('Give both, as in: --correct FACT_ID --set target="Vexa Inc".')
    if out and (facts or duplicates):
        raise RelgraphError("--out writes only rules. For facts or duplicates, use --json.")
    with open_workspace() as workspace:
        if file or accept or reject or add or withdraw or correct:
            if file:
                _report("Judged", relgraph.load_verdicts(workspace, file))
            given = dict.fromkeys(accept or (), True) | dict.fromkeys(reject or (), False)
            _judge(workspace, relation, given)
            if correct:
                changes = options.pairs(fillers, "--set", 'target="Vexa Inc"')
                _, right = relgraph.correct_fact(workspace, correct, changes)
                show([f"Corrected to {fact_title(right)}, id {right.id}"])
            _add_and_withdraw(workspace, relation, add or [], withdraw or [])
            asking.report_facts(workspace)
            return
        # What a program reads has one kind of record, and that is rules unless it asks otherwise.
        is_all = not (facts or duplicates or as_json or out)
        queue: list[asking.Item] = []
        if not (facts or duplicates):
            find = relgraph.judged_rules if judged else partial(relgraph.review_queue, limit=limit)
            queue += find(workspace, relation)
        if judged and (facts or is_all):
            queue += relgraph.list_facts(
                workspace, relation, status="judged", limit=JUDGED_FACTS
            ).facts
        elif facts or (is_all and not only_list):
            queue += relgraph.fact_queue(workspace, relation, limit)
        if duplicates or (is_all and not judged and not relation):
            queue += relgraph.likely_duplicates(workspace, limit)
        if out:
            say(f"Wrote {count(relgraph.write_review_sheet(queue, out), 'rule')}.")
        elif as_json:
            show_json(queue)
        elif only_list or judged:
            asking.list_items(queue)
        else:
            asking.ask(workspace, queue)
        if not queue:
            say("Nothing has a verdict." if judged else "Nothing is waiting for a verdict.")


def _add_and_withdraw(
    workspace: Workspace, relation: str | None, add: list[str], withdraw: list[str]
) -> None:
    from relgraph.api.fact_review import is_fact

    for text in add:
        _report("Added", relgraph.add_rule(workspace, text, relation))
    for text in withdraw:
        if is_fact(workspace, text):
            relgraph.withdraw_fact_verdict(workspace, text)
            show([f"Withdrew the verdict on the fact {text}"])
        else:
            _report("Withdrew the verdict on", relgraph.withdraw_verdict(workspace, text, relation))


def _judge(workspace: Workspace, relation: str | None, given: dict[str, bool]) -> None:
    """The facts go first, since a verdict on a rule may remove them."""
    from relgraph.api.fact_review import is_fact

    on_facts = {name: accept for name, accept in given.items() if is_fact(workspace, name)}
    if on_facts:
        relgraph.judge_facts(workspace, on_facts)
        show(f"Judged {fact_title(relgraph.get_fact(workspace, id))}" for id in on_facts)
    if on_rules := [
        Verdict(relation or "", name, v) for name, v in given.items() if name not in on_facts
    ]:
        _report("Judged", relgraph.judge(workspace, on_rules))


def _report(action: str, rules: list[Rule]) -> None:
    show(dict.fromkeys(f"{action} {rule.relation}: {rule.text}" for rule in rules))
