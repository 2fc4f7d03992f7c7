"""Ask for verdicts where they matter most, keep them, and apply them."""

from collections.abc import Iterable
from pathlib import Path

from relgraph.errors import InputError, RelgraphError
from relgraph.files import replacing
from relgraph.library import facts, inputs
from relgraph.library.lessons import learning_of
from relgraph.loaders.verdicts import read_verdicts
from relgraph.pipeline.extracting import refresh_facts
from relgraph.pipeline.marking import marked
from relgraph.pipeline.relations import loaded_relations, relation_named, relations_for
from relgraph.pipeline.rules import refresh_rules
from relgraph.pipeline.settings import current_settings
from relgraph.pipeline.standing import RuleFinder, Standing, relations_fitting, standings
from relgraph.pipeline.steps import active_rules
from relgraph.pipeline.verdicts import current_verdicts
from relgraph.records import Rule, Verdict
from relgraph.store.rules import write_verdicts
from relgraph.store.steps import reopen_step
from relgraph.tables import write_csv
from relgraph.workspace import Workspace

Changes = dict[str, dict[Rule, bool | None]]  # by relation; None withdraws a verdict


def review_queue(
    workspace: Workspace, relation: str | None = None, limit: int = 20
) -> list[Standing]:
    """Return, for each relation, up to `limit` unjudged rules: the prolific and uncertain first."""
    queue = []
    for each in relations_for(workspace, relation):
        learning_of(workspace.library, each.name)
        open_rules = [
            standing
            for standing in standings(workspace, each.name).values()
            if standing.matches and not standing.verdict
        ]
        open_rules.sort(key=lambda rule: (-rule.expected_errors, -rule.matches, rule.id))
        by_text: dict[str, Standing] = {}
        for rule in open_rules:  # patterns that read the same are one question, answered by text
            by_text.setdefault(rule.rule, rule)
        queue += list(by_text.values())[:limit]
    return queue


def judged_rules(workspace: Workspace, relation: str | None = None) -> list[Standing]:
    """Return the rules that have a verdict."""
    return [
        standing
        for each in relations_for(workspace, relation)
        for standing in standings(workspace, each.name).values()
        if standing.verdict
    ]


def write_review_sheet(rules: Iterable[Standing], path: Path | str | None) -> int:
    """Write rules as CSV, with a verdict column to fill in for `load_verdicts`."""
    header = ["relation", "rule", "verdict", "selected", "confidence", "matches", "examples"]
    rows = (
        [
            *(rule.relation, rule.rule, rule.verdict, rule.selected, rule.confidence, rule.matches),
            " | ".join(map(marked, rule.examples)),
        ]
        for rule in rules
    )
    with replacing(path) as stream:
        return write_csv(stream, header, rows)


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
        return _change(workspace, changes, finders, apply)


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
        return _change(workspace, {name: dict.fromkeys(rules, True)}, finders, apply=True)


def withdraw_verdict(workspace: Workspace, rule: str, relation: str | None = None) -> list[Rule]:
    """Take back a verdict. A rule that was only typed goes with it."""
    name = _relation_of(workspace, rule, relation)
    with workspace.writing():
        finders = _finders(workspace)
        rules = finders[name].known(rule) or _typed(finders[name], name, rule)
        judged = [each for each in rules if each in current_verdicts(workspace, name)]
        if not judged:
            raise RelgraphError(f"{rule!r} has no verdict. See `relgraph review --judged`.")
        return _change(workspace, {name: dict.fromkeys(judged)}, finders, apply=True)


def apply_verdicts(workspace: Workspace) -> None:
    """Select again, and extract again if the workspace has facts."""
    with workspace.writing():
        if facts.extraction(workspace.library).relations:
            refresh_facts(workspace)
        else:
            active_rules(workspace)


def _relation_of(workspace: Workspace, rule: str, relation: str | None) -> str:
    """Return the named relation, or else the only one that the rule can belong to."""
    if relation:
        return relation_named(workspace, relation).name
    fitting = relations_fitting(workspace, rule)
    if len(fitting) != 1:
        names = ", ".join(each.name for each in fitting or loaded_relations(workspace))
        raise RelgraphError(f"Name the relation that {rule!r} is a rule of: {names}.")
    return fitting[0].name


class _UnknownRule(RelgraphError):
    """A verdict names nothing that is or could be a rule."""


def _finders(workspace: Workspace) -> dict[str, RuleFinder]:
    settings = current_settings(workspace)
    refresh_rules(workspace, settings)
    return {
        relation.name: RuleFinder(workspace, relation, settings.parser)
        for relation in loaded_relations(workspace)
    }


def _typed(finder: RuleFinder, relation: str, text: str) -> list[Rule]:
    try:
        return finder.typed(text)
    except RelgraphError as error:
        raise _UnknownRule(f"{text!r} is no rule of {relation}. {error}") from error


def _change(
    workspace: Workspace, changes: Changes, finders: dict[str, RuleFinder], apply: bool
) -> list[Rule]:
    graph = workspace.own_graph
    for name, changed in changes.items():
        merged = {**current_verdicts(workspace, name), **changed}
        verdicts = {rule: accept for rule, accept in merged.items() if accept is not None}
        if None in changed.values() or any(r.id not in finders[name].candidates for r in changed):
            reopen_step(graph, name, "rules")  # the candidates change too
        else:
            reopen_step(graph, name, "select")
            write_verdicts(graph, changed)
        inputs.save_verdicts(workspace.library, name, verdicts)
    refresh_rules(workspace, current_settings(workspace))
    if apply:
        apply_verdicts(workspace)
    return [rule for changed in changes.values() for rule in changed]
