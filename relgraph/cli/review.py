"""`relgraph review`: accept, reject and add rules."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import relgraph
from relgraph.cli import options
from relgraph.cli.console import open_workspace, say
from relgraph.cli.render import count, rule_lines, show, show_json
from relgraph.records import Rule, Verdict

if TYPE_CHECKING:
    from relgraph.api.rule_status import RuleStatus
    from relgraph.workspace import Workspace

# Any beginning of a word will do, and an empty line is the first.
ANSWERS = {
    "skip": "skip",
    "accept": "accept",
    "yes": "accept",
    "reject": "reject",
    "no": "reject",
    "quit": "quit",
}


def _rules_option(name: str, help: str) -> object:
    return typer.Option(name, metavar="RULE", help=help)


def review(
    relation: Annotated[str | None, typer.Argument(help="Only this relation.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="Rules to show, a relation.")] = 20,
    only_list: Annotated[bool, typer.Option("--list", help="Show the rules; ask nothing.")] = False,
    judged: Annotated[bool, typer.Option("--judged", help="List the verdicts so far.")] = False,
    as_json: options.Json = False,
    out: Annotated[Path | None, typer.Option(help="Write the list as CSV, to fill in.")] = None,
    file: Annotated[
        Path | None, typer.Option("--from", help="Take verdicts from CSV: relation,rule,verdict.")
    ] = None,
    accept: Annotated[list[str] | None, _rules_option("--accept", "A rule's text or id.")] = None,
    reject: Annotated[list[str] | None, _rules_option("--reject", "A rule's text or id.")] = None,
    add: Annotated[
        list[str] | None, _rules_option("--add", 'A new rule: "{person} wed {spouse}".')
    ] = None,
    withdraw: Annotated[list[str] | None, _rules_option("--withdraw", "Undo a verdict.")] = None,
) -> None:
    """Judge the rules whose verdict matters most. The facts follow at once."""
    with open_workspace() as workspace:
        if file or accept or reject or add or withdraw:
            if file:
                _report("Judged", relgraph.load_verdicts(workspace, file))
            _take_verdicts(workspace, relation, accept or [], reject or [])
            _add_and_withdraw(workspace, relation, add, withdraw)
            _report_facts(workspace)
            return
        if judged:
            rules = relgraph.judged_rules(workspace, relation)
        else:
            rules = relgraph.review_queue(workspace, relation, limit)
        if out:
            say(f"Wrote {count(relgraph.write_review_sheet(rules, out), 'rule')}.")
        elif as_json:
            show_json(rules)
        elif only_list or judged:
            _list(rules)
        else:
            _ask(workspace, rules)
        if not rules:
            say("No rule has a verdict." if judged else "Every rule that matches has a verdict.")


def _add_and_withdraw(
    workspace: Workspace, relation: str | None, add: list[str] | None, withdraw: list[str] | None
) -> None:
    for text in add or ():
        _report("Added", relgraph.add_rule(workspace, text, relation))
    for text in withdraw or ():
        _report("Withdrew the verdict on", relgraph.withdraw_verdict(workspace, text, relation))


def _take_verdicts(
    workspace: Workspace, relation: str | None, accept: list[str], reject: list[str]
) -> None:
    given = dict.fromkeys(accept, True) | dict.fromkeys(reject, False)
    verdicts = [Verdict(relation or "", rule, verdict) for rule, verdict in given.items()]
    if verdicts:
        _report("Judged", relgraph.judge(workspace, verdicts))


def _ask(workspace: Workspace, rules: list[RuleStatus]) -> None:
    """Each verdict is kept as it is given, so Ctrl-C loses none."""
    kept = 0
    for number, rule in enumerate(rules):
        _list([rule])
        answer = _answer(f"[{number + 1}/{len(rules)}] accept, reject, skip or quit? [a/r/S/q] ")
        if answer is None and not sys.stdin.isatty():  # nobody is there to ask
            _list(rules[number + 1 :])
        if answer in (None, "quit"):
            break
        if answer != "skip":
            verdict = Verdict(rule.relation, rule.rule, answer == "accept")
            relgraph.judge(workspace, [verdict], apply=False)
            kept += 1
    if kept:
        relgraph.apply_verdicts(workspace)
        show([f"Kept {count(kept, 'verdict')}."])
        _report_facts(workspace)


def _answer(question: str) -> str | None:
    while True:
        sys.stdout.flush()
        print(question, end="" if sys.stdin.isatty() else "\n", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            return None
        for word, answer in ANSWERS.items():
            if word.startswith(line.strip().lower()):
                return answer


def _list(rules: list[RuleStatus]) -> None:
    show(line for rule in rules for line in (*rule_lines(rule), ""))


def _report(action: str, rules: list[Rule]) -> None:
    show(dict.fromkeys(f"{action} {rule.relation}: {rule.text}" for rule in rules))


def _report_facts(workspace: Workspace) -> None:
    for each in relgraph.status(workspace).relations:
        show(
            [f"{each.name} now has {count(each.selected, 'rule')} and {count(each.facts, 'fact')}."]
        )
