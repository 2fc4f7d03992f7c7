"""The step `select`: choose each relation's rules, by one of the seven methods."""

from collections.abc import Sequence

from relgraph.choices import FILTERS
from relgraph.errors import RelgraphError
from relgraph.pipeline.inputs.relations import loaded_relations
from relgraph.pipeline.inputs.verdicts import current_verdicts, kept_verdicts
from relgraph.pipeline.settings import Settings, current_settings
from relgraph.records import Lesson, Relation, Rule
from relgraph.rules.cue import is_about_roles, parse_feature
from relgraph.rules.ruleset import (
    DEFAULT_THRESHOLD,
    RuleSet,
    Selection,
    shifted_weights,
)
from relgraph.store.graph import rules as store
from relgraph.store.graph.entailments import UNKNOWN_CONFIDENCE, read_shifts, select_entailing
from relgraph.store.graph.stamps import read_stamps
from relgraph.store.graph.subgraphs import filter_rules
from relgraph.store.library import inputs, lessons
from relgraph.workspace import Workspace


def made_from(workspace: Workspace, settings: Settings) -> dict[str, object]:
    options: list[object] = [settings.method]
    if "frequency" in settings.method:  # the filter compares each relation with the others
        stamps = sorted(read_stamps(workspace.graph).items())
        options += [settings.min_frequency, [done.get("rules") for _, done in stamps]]
    return {
        each.name: (
            options,
            [(r.id, accept) for r, accept in kept_verdicts(workspace, each).items()],
        )
        for each in inputs.relations(workspace.library)
    }


def select(workspace: Workspace, settings: Settings, relations: Sequence[Relation]) -> None:
    """Replace these relations' selections, in one transaction."""
    chosen = {each.name: _choose(workspace, settings, each) for each in relations}
    store.write_selections(workspace.graph, settings.method, chosen)


def finished_steps(workspace: Workspace, *steps: str) -> list[str]:
    """Return those of `steps` that are whole for every relation."""
    stamps, relations = read_stamps(workspace.graph), loaded_relations(workspace)
    return [step for step in steps if all(step in stamps.get(r.name, ()) for r in relations)]


def has_selection(workspace: Workspace) -> bool:
    return bool(finished_steps(workspace, "select"))


def selected_rules(workspace: Workspace) -> RuleSet:
    """Return the active selection as the graph has it, without running any step."""
    graph, relations = workspace.graph, loaded_relations(workspace)
    if not has_selection(workspace):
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
                weights=_with_evidence(workspace, lesson)
                if taught
                else _about_roles(lesson.weights),
                screen=lesson.screen if taught else None,
                rejected=tuple(rule.pattern for rule, accept in verdicts.items() if not accept),
                accepted=tuple(rule.pattern for rule, accept in verdicts.items() if accept),
            )
        )
    threshold = settings.threshold
    if threshold is None:  # the papers' methods extract with every rule that they select
        threshold = DEFAULT_THRESHOLD if taught else 0.0
    listed = tuple(inputs.listed_entities(workspace.library))
    return RuleSet(tuple(selections), settings.parser, threshold, settings.method, listed)


def _with_evidence(workspace: Workspace, lesson: Lesson) -> dict[str, float]:
    return shifted_weights(lesson.weights, read_shifts(workspace.graph, lesson.relation.name))


def _about_roles(weights: dict[str, float]) -> dict[str, float]:
    return {key: weight for key, weight in weights.items() if is_about_roles(parse_feature(key))}
