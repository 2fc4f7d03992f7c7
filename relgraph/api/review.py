"""Ask for verdicts where they matter most, keep them, and apply them."""

from collections.abc import Iterable
from pathlib import Path

from relgraph.api.rule_status import RuleFinder, RuleStatus, relations_fitting, rule_statuses
from relgraph.errors import InputError, NotFound, RelgraphError
from relgraph.loaders.table import read_table
from relgraph.loaders.verdicts import read_verdicts
from relgraph.outputs.kinds import SHEET, SHEET_COLUMNS, separator_for
from relgraph.outputs.marking import marked
from relgraph.outputs.tables import write_csv
from relgraph.outputs.writing import output_stream
from relgraph.pipeline.inputs.relations import loaded_relations, relation_named, relations_for
from relgraph.pipeline.inputs.verdicts import current_verdicts, sync_verdicts
from relgraph.pipeline.settings import current_settings
from relgraph.pipeline.steps import update
from relgraph.records import ID, Rule, Verdict
from relgraph.store.graph.rules import set_verdict
from relgraph.store.library import facts, unfinished
from relgraph.store.library.lessons import learning_of
from relgraph.workspace import Workspace

NO_SUCH_ID = "No rule or fact has the id {}. `relgraph explain NAME` shows today's ids."
Changes = dict[str, dict[Rule, bool | None]]  # by relation; None withdraws a verdict


def review_queue(
    workspace: Workspace, relation: str | None = None, limit: int = 20
) -> list[RuleStatus]:
    """Return, for each relation, up to `limit` unjudged rules: the prolific and uncertain first."""
    queue = []
    for each in relations_for(workspace, relation):
        learning_of(workspace.library, each.name)
        queue += in_review_order(rule_statuses(workspace, each).values())[:limit]
    return queue


def in_review_order(rules: Iterable[RuleStatus]) -> list[RuleStatus]:
    """A rule with no word of its own is right in one sentence and wrong in the next: it is last."""
    by_text: dict[str, RuleStatus] = {}
    for rule in sorted(
        (rule for rule in rules if rule.matches and not rule.verdict),
        key=lambda rule: (not rule.is_specific, -rule.expected_errors, -rule.matches, rule.id),
    ):
        by_text.setdefault(rule.rule, rule)  # patterns that read the same are one question
    return list(by_text.values())


def judged_rules(workspace: Workspace, relation: str | None = None) -> list[RuleStatus]:
    """Return the rules that have a verdict."""
    return [
        standing
        for each in relations_for(workspace, relation)
        for standing in rule_statuses(workspace, each).values()
        if standing.verdict
    ]


def write_review_sheet(rules: Iterable[RuleStatus], path: Path | str | None) -> int:
    """Write rules as CSV, with a verdict column to fill in for `load_verdicts`."""
    rules = list(rules)
    if path and Path(path).is_file() and SHEET.has(Path(path)):
        _check_verdicts_stay(Path(path), rules)
    rows = (
        [
            *(rule.relation, rule.rule, rule.verdict, rule.selected, rule.confidence, rule.matches),
            " | ".join(map(marked, rule.examples)),
        ]
        for rule in rules
    )
    with output_stream(path, SHEET) as stream:
        return write_csv(stream, SHEET_COLUMNS, rows, separator_for(path))


def _check_verdicts_stay(sheet: Path, rules: list[RuleStatus]) -> None:
    staying = {(rule.relation, rule.rule, rule.verdict or "") for rule in rules}
    rows = read_table(sheet, ("relation", "rule", "verdict"))
    given = ((row.get("relation"), row.get("rule"), row.get("verdict")) for row in rows)
    if any(each[-1] and each not in staying for each in given):
        problem = "it holds verdicts, which would be lost; name another file, or delete this one"
        raise InputError(sheet, None, f"{problem} once `relgraph review --from` has read it")


def judge(workspace: Workspace, verdicts: Iterable[Verdict], *, apply: bool = True) -> list[Rule]:
    """Keep verdicts, and return the rules that they name. Either all are kept or none.

    A verdict names a rule by id or text; a text that is no candidate is read as a new rule.
    Its relation may be "" where only one fits.
    With `apply`, the selection and the facts follow at once; else at the next step.
    """
    loaded_relations(workspace)
    with workspace.writing():
        changes: Changes = {}
        finders = _finders(workspace)
        for verdict in verdicts:
            name = _relation_of(workspace, verdict.rule, verdict.relation)
            rules = finders[name].known(verdict.rule) or _typed(finders[name], name, verdict.rule)
            changes.setdefault(name, {}).update(dict.fromkeys(rules, verdict.accept))
        return _change(workspace, changes, apply)


def note_rule_verdict(workspace: Workspace, relation: str, text: str, accept: bool | None) -> None:
    """Set a verdict in the graph, as in Cypher. It needs no lock; `apply_verdicts` applies it."""
    if not set_verdict(workspace.graph, relation_named(workspace, relation).name, text, accept):
        raise NotFound(f"{relation} has no rule that reads {text!r}.")


def load_verdicts(workspace: Workspace, path: Path | str) -> list[Rule]:
    """Keep and apply the verdicts in a CSV file."""
    verdicts = read_verdicts(Path(path), loaded_relations(workspace))
    try:
        return judge(workspace, verdicts)
    except _UnknownRule as error:
        raise InputError(path, None, f"{error} No verdict was kept.") from error


def add_rule(workspace: Workspace, text: str, relation: str | None = None) -> list[Rule]:
    """Accept a typed rule, such as "{person} tied the knot with {spouse}", in all its readings."""
    name = _relation_of(workspace, text, relation)
    with workspace.writing():
        finders = _finders(workspace)
        rules = [*finders[name].typed(text), *finders[name].known(text)]
        return _change(workspace, {name: dict.fromkeys(rules, True)}, apply=True)


def withdraw_verdict(workspace: Workspace, rule: str, relation: str | None = None) -> list[Rule]:
    """Take back a verdict. A rule that was only typed goes with it."""
    name = _relation_of(workspace, rule, relation)
    with workspace.writing():
        finders = _finders(workspace)
        rules = finders[name].known(rule) or _typed(finders[name], name, rule)
        given = {each.id for each in current_verdicts(workspace, relation_named(workspace, name))}
        judged = [each for each in rules if each.id in given]
        if not judged:
            raise RelgraphError(f"{rule!r} has no verdict. See `relgraph review --judged`.")
        return _change(workspace, {name: dict.fromkeys(judged)}, apply=True)


def apply_verdicts(workspace: Workspace) -> None:
    """Select again, and extract again if the workspace has facts."""
    with workspace.writing():
        goal = "extract" if facts.extraction(workspace.library).relations else "select"
        update(workspace, current_settings(workspace), goal)
        unfinished.finish(workspace.library, "verdicts")


def _relation_of(workspace: Workspace, rule: str, relation: str | None) -> str:
    """Return the named relation, or else the only one that the rule can belong to."""
    if relation:
        return relation_named(workspace, relation).name
    fitting = relations_fitting(workspace, rule)
    if not fitting and ID.fullmatch(rule):
        raise NotFound(NO_SUCH_ID.format(rule))
    if len(fitting) != 1:
        names = ", ".join(each.name for each in fitting or loaded_relations(workspace))
        raise RelgraphError(f"Name the relation that {rule!r} is a rule of: {names}.")
    return fitting[0].name


class _UnknownRule(RelgraphError):
    """A verdict names nothing that is or could be a rule."""


def _finders(workspace: Workspace) -> dict[str, RuleFinder]:
    settings = current_settings(workspace)
    update(workspace, settings, "rules")
    return {
        relation.name: RuleFinder(workspace, relation, settings.parser)
        for relation in loaded_relations(workspace)
    }


def _typed(finder: RuleFinder, relation: str, text: str) -> list[Rule]:
    if ID.fullmatch(text):
        raise _UnknownRule(f"{text!r} is no rule of {relation}. {NO_SUCH_ID.format(text)}")
    try:
        return finder.typed(text)
    except RelgraphError as error:
        raise _UnknownRule(f"{text!r} is no rule of {relation}. {error}") from error


def _change(workspace: Workspace, changes: Changes, apply: bool) -> list[Rule]:
    for name, changed in changes.items():
        sync_verdicts(workspace, relation_named(workspace, name), changed)
    if apply:
        apply_verdicts(workspace)
    else:
        update(workspace, current_settings(workspace), "rules")
    return [rule for changed in changes.values() for rule in changed]
