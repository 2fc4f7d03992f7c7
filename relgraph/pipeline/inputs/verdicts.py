"""Users' verdicts on rules. The library owns them, and the graph shows them.

A user may also change the graph's in Cypher. Such a change counts at once, and the next command
that writes takes it into the library.
"""

from collections.abc import Iterable, Mapping

from relgraph.loaders.verdicts import verdict_meaning
from relgraph.records import Relation, Rule
from relgraph.rules.roles import renumbered
from relgraph.store.graph import rules as store
from relgraph.store.library import inputs, unfinished
from relgraph.store.library.inputs import Judged
from relgraph.workspace import Workspace

Changes = Mapping[Rule, bool | None]  # None withdraws a verdict


def current_verdicts(workspace: Workspace, relation: Relation) -> dict[Rule, bool]:
    """Return the verdicts that fit a relation as it is now defined. Nothing is written."""
    stored = inputs.verdicts(workspace.library, relation.name)
    shown = _shown(workspace, relation, stored)
    return _fitting(_with_cypher_changes(stored, relation, shown), relation)


def kept_verdicts(workspace: Workspace, relation: Relation) -> dict[Rule, bool]:
    """As `current_verdicts`, but only what the library has."""
    return _fitting(inputs.verdicts(workspace.library, relation.name), relation)


def sync_verdicts(workspace: Workspace, relation: Relation, changes: Changes | None = None) -> None:
    """Keep what was changed, in Cypher or here, and show the result in the graph."""
    library, roles = workspace.library, tuple(relation.all_roles)
    stored = inputs.verdicts(library, relation.name)
    shown = _shown(workspace, relation, stored, changes or ())
    judged = _changed(_with_cypher_changes(stored, relation, shown), relation, roles, changes or {})
    if judged != stored:
        with library.transaction():
            inputs.save_verdicts(library, relation.name, judged)
            unfinished.begin(library, "verdicts")
    wanted = {
        rule.id: store.VERDICTS[accept] for rule, accept in _fitting(judged, relation).items()
    }
    if shown is None:
        return
    given = {rule.id: verdict for rule, verdict in shown.given.items()}
    written = {id: wanted[id] for id in given if id in wanted and shown.roles == roles}
    differing = {
        id: written.get(id)
        for id, verdict in given.items()
        if verdict != written.get(id) and (id in written or verdict_meaning(verdict) is not None)
    }
    if differing or written != shown.written:
        store.write_verdicts(workspace.graph, relation.name, differing, written)


def note_unreadable_verdicts(workspace: Workspace, relation: Relation) -> None:
    shown = store.read_verdicts(workspace.graph, relation.name)
    for rule, verdict in shown.given.items() if shown else ():
        if verdict is not None and verdict_meaning(verdict) is None:
            workspace.progress.note(
                f"The verdict {verdict!r} on {rule.text} does not count. "
                "Set it to 'accept' or 'reject'."
            )


def _shown(
    workspace: Workspace, relation: Relation, stored: list[Judged], more: Iterable[Rule] = ()
) -> store.GraphVerdicts | None:
    ids = (rule.id for rule in (*_fitting(stored, relation), *more))
    return store.read_verdicts(workspace.graph, relation.name, ids)


def _with_cypher_changes(
    stored: list[Judged], relation: Relation, shown: store.GraphVerdicts | None
) -> list[Judged]:
    if shown is None or (shown.written is None and not shown.has_rules):
        return stored
    written: Mapping[str, bool | None]
    if shown.written is None:  # the first release kept no record; it wrote what the library has
        written = {rule.id: accept for rule, accept in _fitting(stored, relation).items()}
    else:
        written = {id: verdict_meaning(verdict) for id, verdict in shown.written.items()}
    changes = {
        rule: verdict_meaning(verdict)
        for rule, verdict in shown.given.items()
        if verdict_meaning(verdict) != written.get(rule.id)
        and (verdict is None or verdict_meaning(verdict) is not None)
    }
    return _changed(stored, relation, shown.roles, changes)


def _changed(
    stored: list[Judged], relation: Relation, roles: tuple[str, ...], changes: Changes
) -> list[Judged]:
    def pattern(rule: Rule, roles: tuple[str, ...]) -> object:
        fitted = renumbered(rule, roles, relation)
        return fitted.pattern if fitted else (rule.pattern, roles)

    changed = {pattern(rule, roles) for rule in changes}
    kept = [each for each in stored if pattern(each.rule, each.roles) not in changed]
    return kept + [Judged(roles, r, accept) for r, accept in changes.items() if accept is not None]


def _fitting(judged: Iterable[Judged], relation: Relation) -> dict[Rule, bool]:
    latest = {
        rule.pattern: (rule, each.accept)
        for each in judged
        if (rule := renumbered(each.rule, each.roles, relation))
    }
    return dict(latest[pattern] for pattern in sorted(latest))
