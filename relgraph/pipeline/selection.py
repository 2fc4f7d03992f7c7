"""Choose each relation's rules, by one of the seven methods."""

from relgraph.errors import RelgraphError
from relgraph.pipeline.inputs.relations import loaded_relations
from relgraph.pipeline.inputs.verdicts import current_verdicts
from relgraph.pipeline.settings import Settings, current_settings
from relgraph.records import Relation, Rule
from relgraph.rules.ruleset import DEFAULT_THRESHOLD, RuleSet, Selection
from relgraph.semantics.defaults import FILTERS
from relgraph.store.graph import rules as store
from relgraph.store.graph.entailments import UNKNOWN_CONFIDENCE, select_entailing
from relgraph.store.graph.stamps import finish_step, finished_steps, reopen_step
from relgraph.store.graph.subgraphs import filter_rules
from relgraph.store.library import lessons
from relgraph.store.library.codec import stamp_of
from relgraph.workspace import Workspace


def refresh_selection(workspace: Workspace, settings: Settings, force: bool = False) -> None:
    """Replace, in one transaction, the selections whose method, rules or verdicts changed."""
    graph = workspace.own_graph
    relations = {each.name: each for each in loaded_relations(workspace)}
    steps = {name: finished_steps(graph, name) for name in relations}
    options: list[object] = [settings.method]
    if "frequency" in settings.method:  # the filter compares each relation with the others
        options += [settings.min_frequency, [done["rules"] for done in steps.values()]]
    stamps = {
        name: stamp_of(options, list(current_verdicts(workspace, relation).items()))
        for name, relation in relations.items()
    }
    stale = [name for name, done in steps.items() if force or done.get("select") != stamps[name]]
    for name in stale:
        reopen_step(graph, name, "select")
    chosen = {name: _choose(workspace, settings, relations[name]) for name in stale}
    store.write_selections(graph, settings.method, chosen)
    for name in stale:
        finish_step(graph, name, "select", stamps[name])


def selected_rules(workspace: Workspace) -> RuleSet:
    """Return the active selection as the graph has it, without running any step."""
    graph, relations = workspace.graph, loaded_relations(workspace)
    if any("select" not in finished_steps(graph, relation.name) for relation in relations):
        raise RelgraphError("There is no finished selection of rules. Run `relgraph select`.")
    chosen = [(each, store.read_selection(graph, each.name)) for each in relations]
    return _ruleset(workspace, current_settings(workspace), chosen)


def trial_selection(workspace: Workspace, settings: Settings) -> RuleSet:
    """Return what a method would select from the graph as it is, and write nothing."""
    chosen = []
    for relation in loaded_relations(workspace):
        confidences = _choose(workspace, settings, relation)
        rules = (each.rule for each in lessons.all_candidates(workspace.library, relation.name))
        chosen.append((relation, {r: confidences[r.id] for r in rules if r.id in confidences}))
    return _ruleset(workspace, settings, chosen)


def _choose(workspace: Workspace, settings: Settings, relation: Relation) -> dict[str, float]:
    graph, name = workspace.graph, relation.name
    if settings.method in FILTERS:
        passed = filter_rules(graph, name, settings.method, settings.min_frequency)
        chosen = {
            each.rule.id: UNKNOWN_CONFIDENCE if each.confidence is None else each.confidence
            for each in lessons.all_candidates(workspace.library, name)
            if each.rule.id in passed
        }
    else:
        chosen = select_entailing(graph, name, settings.method)
    for rule, accept in current_verdicts(workspace, relation).items():
        if accept:
            chosen[rule.id] = 1.0
        else:
            chosen.pop(rule.id, None)
    return chosen


def _ruleset(
    workspace: Workspace, settings: Settings, chosen: list[tuple[Relation, dict[Rule, float]]]
) -> RuleSet:
    taught = settings.method == "taught"
    selections = []
    for relation, rules in chosen:
        verdicts = current_verdicts(workspace, relation)
        lesson = lessons.learning_of(workspace.library, relation.name).lesson
        selections.append(
            Selection(
                relation=lesson.relation,
                rules=rules,
                weights=lesson.weights if taught else {},
                rejected=tuple(rule.pattern for rule, accept in verdicts.items() if not accept),
                accepted=tuple(rule.pattern for rule, accept in verdicts.items() if accept),
            )
        )
    threshold = settings.threshold
    if threshold is None:  # the papers' methods extract with every rule that they select
        threshold = DEFAULT_THRESHOLD if taught else 0.0
    return RuleSet(tuple(selections), settings.parser, threshold, settings.method)
