"""The table of steps, and the one function that brings them up to date.

A step's *stamp* is a digest of what it is made from and of the stamps of the steps that it needs.
The stamp is removed before the step starts and recorded once it is whole, so a change or a crash
shows as a stamp that differs.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from relgraph.choices import ENTAILMENT_METHODS
from relgraph.pipeline import candidates, entailments, extraction, learning, selection, subgraphs
from relgraph.pipeline.fact_verdicts import take_cypher_verdicts
from relgraph.pipeline.inputs.first_start import start_with_wordnet
from relgraph.pipeline.inputs.relations import loaded_relations
from relgraph.pipeline.inputs.verdicts import note_unreadable_verdicts, sync_verdicts
from relgraph.pipeline.settings import Settings, current_settings
from relgraph.records import Relation
from relgraph.store.graph import rules as graph_rules
from relgraph.store.graph.stamps import read_stamps, write_stamps
from relgraph.store.graph.wordnet import ensure_wordnet
from relgraph.store.library import unfinished
from relgraph.store.library.codec import stamp_of
from relgraph.workspace import Workspace

Work = Callable[[Workspace, Settings, Sequence[Relation]], object]
ByRelation = Mapping[str, object]


@dataclass(frozen=True)
class Step:
    name: str
    command: str  # that runs it alone
    needs: Callable[[Settings], Collection[str]]
    made_from: Callable[[Workspace, Settings], ByRelation]
    run: Work
    at_once: bool = False  # it takes all the relations in one go, and not one by one
    # A step that keeps its own stamps outlasts the graph.
    own_stamps: Callable[[Workspace], ByRelation] | None = None
    # What is enough where another step needs it, if it may then stay out of date.
    stopgap: Work | None = None
    adds_rules: bool = False
    covers_all: bool = False  # it cannot be run for only some of the relations


def _selection_needs(settings: Settings) -> list[str]:
    has_subgraph = "semantic" in settings.method or settings.synonyms
    has_entailments = settings.method in ENTAILMENT_METHODS
    return ["rules", *["subgraph"] * has_subgraph, *["entail"] * has_entailments]


STEPS = (
    Step(
        "learn",
        "induce",
        lambda _: [],
        learning.made_from,
        learning.learn_relations,
        at_once=True,
        own_stamps=learning.learned_from,
        stopgap=learning.learn_missing,
    ),
    Step("rules", "induce", lambda _: ["learn"], candidates.made_from, candidates.write_candidates),
    Step("senses", "subgraph", lambda _: ["rules"], subgraphs.senses_from, subgraphs.count_senses),
    Step(
        "subgraph",
        "subgraph",
        lambda _: ["senses"],
        subgraphs.made_from,
        subgraphs.build_subgraphs,
        adds_rules=True,
    ),
    Step(
        "entail",
        "entail",
        lambda _: ["rules", "subgraph"],
        entailments.made_from,
        entailments.entail_rules,
    ),
    Step("select", "select", _selection_needs, selection.made_from, selection.select, at_once=True),
    Step(
        "extract",
        "extract",
        lambda _: ["select"],
        extraction.made_from,
        extraction.extract_facts,
        at_once=True,
        covers_all=True,
    ),
)
STEP_NAMED = {step.name: step for step in STEPS}


def update(
    workspace: Workspace,
    settings: Settings,
    *goals: str,
    redo: Collection[str] = (),
    only: Sequence[Relation] | None = None,
) -> None:
    """Run these steps and those that they need, for the relations where they are out of date.

    The steps in `redo` run in any case. The caller holds the workspace's lock.
    """
    relations = loaded_relations(workspace) if only is None else only
    _prepare_graph(workspace)
    _run_steps(workspace, settings, {*goals, *redo}, redo, relations)
    if "extract" in goals:
        unfinished.finish(workspace.library, "verdicts")
        for relation in relations:
            note_unreadable_verdicts(workspace, relation)


def pending(workspace: Workspace, settings: Settings) -> dict[str, list[str]]:
    """Return, by relation, the commands whose results are missing or out of date."""
    relations = loaded_relations(workspace)
    stale: dict[str, list[Step]] = {relation.name: [] for relation in relations}
    for step in STEPS:
        outdated = {each.name for each in _outdated(workspace, settings, step, relations)}
        for name, earlier in stale.items():
            needed = (each for each in earlier if each.name in step.needs(settings))
            if name in outdated or any(not each.stopgap for each in needed):
                earlier.append(step)
    return {name: [*dict.fromkeys(step.command for step in its)] for name, its in stale.items()}


def _prepare_graph(workspace: Workspace) -> None:
    """Give the graph WordNet, and the relations and verdicts that the library has."""
    start_with_wordnet(workspace)
    graph, relations = workspace.own_graph, loaded_relations(workspace)
    ensure_wordnet(graph, workspace.progress)
    take_cypher_verdicts(workspace)
    for name in graph_rules.relation_names(graph) - {relation.name for relation in relations}:
        graph_rules.delete_relation(graph, name)
    for relation in relations:
        sync_verdicts(workspace, relation)
        graph_rules.write_relation(graph, relation)


def _run_steps(
    workspace: Workspace,
    settings: Settings,
    goals: Collection[str],
    redo: Collection[str],
    relations: Sequence[Relation],
) -> None:
    for step in _with_needs(goals, settings):
        if step.stopgap and step.name not in goals:
            step.stopgap(workspace, settings, relations)
            continue
        due = relations if step.name in redo else _outdated(workspace, settings, step, relations)
        due = relations if due and step.covers_all else due
        for group in ([due] if due else []) if step.at_once else ([each] for each in due):
            _run(workspace, settings, step, group)
        if due and step.adds_rules:
            _run_steps(workspace, settings, [step.name], (), relations)


def _run(workspace: Workspace, settings: Settings, step: Step, group: Sequence[Relation]) -> None:
    if step.own_stamps:
        step.run(workspace, settings, group)
        return
    spoiled = dict.fromkeys(_spoiled_by(step, current_settings(workspace)))
    write_stamps(workspace.graph, {relation.name: spoiled for relation in group})
    step.run(workspace, settings, group)
    stamps = _stamps(workspace, settings, step, read_stamps(workspace.graph))
    write_stamps(workspace.graph, {each.name: {step.name: stamps[each.name]} for each in group})


def _outdated(
    workspace: Workspace, settings: Settings, step: Step, relations: Iterable[Relation]
) -> list[Relation]:
    if step.own_stamps:
        recorded, wanted = step.own_stamps(workspace), step.made_from(workspace, settings)
    else:
        stamps = read_stamps(workspace.graph)
        recorded = {name: done.get(step.name) for name, done in stamps.items()}
        wanted = _stamps(workspace, settings, step, stamps)
    return [each for each in relations if recorded.get(each.name) != wanted[each.name]]


def _stamps(
    workspace: Workspace, settings: Settings, step: Step, recorded: Mapping[str, Mapping[str, str]]
) -> dict[str, str]:
    done: dict[str, Mapping[str, str]] = defaultdict(dict, recorded)
    return {
        name: stamp_of(inputs, [done[name].get(need) for need in step.needs(settings)])
        for name, inputs in step.made_from(workspace, settings).items()
    }


def _with_needs(goals: Collection[str], settings: Settings) -> list[Step]:
    wanted = set(goals)
    for step in reversed(STEPS):
        if step.name in wanted:
            wanted.update(step.needs(settings))
    return [step for step in STEPS if step.name in wanted]


def _spoiled_by(first: Step, settings: Settings) -> list[str]:
    """A step, and all that build on it."""
    spoiled = [first.name]
    for step in STEPS:
        if not set(spoiled).isdisjoint(step.needs(settings)):
            spoiled.append(step.name)
    return spoiled
