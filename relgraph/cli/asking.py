"""Put rules, facts and likely duplicates to the user, one by one."""

import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import relgraph
from relgraph.cli.render import count, fact_title, indented, rule_lines, show
from relgraph.outputs.marking import marked
from relgraph.records import Verdict

if TYPE_CHECKING:
    from relgraph.api.duplicates import Duplicate
    from relgraph.api.rule_status import RuleStatus
    from relgraph.store.graph.findings import GraphFact
    from relgraph.workspace import Workspace

type Item = RuleStatus | GraphFact | Duplicate

# Any beginning of a word will do, and an empty line is the first.
ANSWERS = {
    "skip": "skip",
    "accept": "accept",
    "yes": "accept",
    "reject": "reject",
    "no": "reject",
    "quit": "quit",
}


def list_items(items: Iterable[Item]) -> None:
    show(line for item in items for line in (*_lines(item), ""))


def ask(workspace: Workspace, items: Sequence[Item]) -> None:
    """Each verdict is kept as it is given, so Ctrl-C loses none. Rules are applied at the end."""
    from relgraph.api.duplicates import Duplicate
    from relgraph.api.rule_status import RuleStatus

    kept = []
    for number, item in enumerate(items):
        list_items([item])
        answer = _answer(f"[{number + 1}/{len(items)}] accept, reject, skip or quit? [a/r/S/q] ")
        if answer is None and not sys.stdin.isatty():  # nobody is there to ask
            list_items(items[number + 1 :])
        if answer in (None, "quit"):
            break
        if answer != "skip":
            kept.append(item)
            accept = answer == "accept"
            if isinstance(item, RuleStatus):
                relgraph.judge(workspace, [Verdict(item.relation, item.rule, accept)], apply=False)
            elif isinstance(item, Duplicate):
                relgraph.judge_duplicates(workspace, [(item, accept)])
            else:
                relgraph.judge_facts(workspace, {item.id: accept})
    if any(isinstance(item, RuleStatus) for item in kept):
        relgraph.apply_verdicts(workspace)
    if kept:
        show([f"Kept {count(len(kept), 'verdict')}."])
        report_facts(workspace)


def report_facts(workspace: Workspace) -> None:
    from relgraph.api.status import count_results

    for name, (rules, facts) in count_results(workspace).items():
        show([f"{name} now has {count(rules, 'rule')} and {count(facts, 'fact')}."])


def _lines(item: Item) -> list[str]:
    from relgraph.api.duplicates import Duplicate
    from relgraph.api.rule_status import RuleStatus

    if isinstance(item, RuleStatus):
        return rule_lines(item)
    if isinstance(item, Duplicate):
        sides = (
            f"{each.name}: {count(each.facts, 'fact')}, as in {each.documents[0]}"
            for each in (item.entity, item.other)
        )
        return [f"Join {item.other.name} to {item.entity.name}?", *indented([item.reason, *sides])]
    quotes = (f"- {marked(each.example)}" for each in item.evidence)
    return [f"Fact {fact_title(item)}", *indented([f"id {item.id}", *quotes])]


def _answer(question: str) -> str | None:
    while True:
        sys.stdout.flush()
        print(question, end="" if sys.stdin.isatty() else "\n", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            return None
        for word, answer in ANSWERS.items():
            if word.startswith(line.strip().lower()):
                return answer
