"""The single steps. Each first runs any earlier step that it needs and that is out of date."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from relgraph.api.status import Summary, summarise
from relgraph.choices import ENTAILMENT_METHODS
from relgraph.entailment.options import checked_engine
from relgraph.errors import InputError
from relgraph.loaders.gold_graphs import read_gold_graph
from relgraph.pipeline import learning
from relgraph.pipeline.candidates import stored_lessons
from relgraph.pipeline.inputs.relations import loaded_relations, relations_for
from relgraph.pipeline.selection import has_selection, selected_rules, trial_selection
from relgraph.pipeline.settings import Settings, current_settings, keep_settings
from relgraph.pipeline.steps import STEP_NAMED, update
from relgraph.records import Lesson
from relgraph.rules.ruleset import RuleSet
from relgraph.semantics.records import CoreSynset
from relgraph.store.graph import annotations
from relgraph.store.graph.entailments import read_nodes
from relgraph.store.graph.rules import count_rules
from relgraph.store.graph.subgraphs import read_core
from relgraph.workspace import Workspace


def induce(
    workspace: Workspace,
    *,
    teacher: str | None = None,
    budget: int | None = None,
    parser: str | None = None,
) -> list[Lesson]:
    """Learn every relation's candidate rules afresh. An option left out keeps its last value."""
    loaded_relations(workspace)
    with workspace.writing():
        settings = current_settings(workspace).updated(
            teacher=teacher, budget=budget, parser=parser
        )
        update(workspace, settings, redo=["learn"])
        keep_settings(workspace, settings)
        update(workspace, settings, redo=["rules"])
        annotations.prune(workspace.graph, "Rule")
        return stored_lessons(workspace)


def subgraph(
    workspace: Workspace,
    k: int | None = None,
    *,
    sources: Sequence[str] = (),
    synonyms: bool = False,
) -> dict[str, list[CoreSynset]]:
    """Build each relation's subgraph around its top `k` synsets, and return its synsets.

    With `synonyms`, rules made by swapping words for their synonyms in it become candidates.
    """
    relations = loaded_relations(workspace)
    with workspace.writing():
        settings = current_settings(workspace).renewed(
            k=k, sources=tuple(sources), synonyms=synonyms
        )
        was_selected = settings.method in ENTAILMENT_METHODS and has_selection(workspace)
        _redo(workspace, settings, "subgraph")
        if was_selected:  # so that `explain` and the report go on working
            update(workspace, settings, "select")
        return {each.name: read_core(workspace.graph, each.name) for each in relations}


def entail(
    workspace: Workspace,
    *,
    engine: str | None = None,
    optimizer: str | None = None,
    threshold: float | None = None,
    penalty: float | None = None,
    drop_loaded: bool = False,
) -> dict[str, int]:
    """Score pairs of rules, make the graph consistent, and return each relation's edge count.

    `penalty` is the optimiser's lambda. `drop_loaded` ends the use of `load_entailments`.
    """
    relations = loaded_relations(workspace)
    with workspace.writing():
        settings = current_settings(workspace).renewed(
            engine=engine and checked_engine(engine),
            optimizer=optimizer,
            entailment_threshold=threshold,
            penalty=penalty,
        )
        if drop_loaded:
            workspace.library.drop("gold")
        _redo(workspace, settings, "entail")
        return {
            each.name: count_rules(workspace.graph, each.name).entailments for each in relations
        }


def load_entailments(
    workspace: Workspace, path: Path | str, relation: str | None = None
) -> dict[str, int]:
    """Use a gold graph in place of the computed one, and return each relation's edge count."""
    from relgraph.entailment.gold import gold_edges

    relations, edges = relations_for(workspace, relation), sorted(read_gold_graph(Path(path)).edges)
    with workspace.writing():
        settings, counts = current_settings(workspace), {}
        update(workspace, settings, "rules")
        for each in relations:
            if fitting := gold_edges(each, read_nodes(workspace.graph, each.name), edges):
                workspace.library.put("gold", each.name, edges)
                update(workspace, settings, "entail", only=[each])
                counts[each.name] = len(fitting)
    if not counts:
        problem = "no edge joins two candidate rules; name rules as `relgraph review --list` does"
        raise InputError(path, None, problem)
    return counts


def select(
    workspace: Workspace, method: str | None = None, *, min_frequency: int | None = None
) -> RuleSet:
    """Make one method's choice the active selection. The default is "taught"."""
    loaded_relations(workspace)
    with workspace.writing():
        settings = _selecting_by(workspace, method, min_frequency)
        _redo(workspace, settings, "select")
        return selected_rules(workspace)


def choose(workspace: Workspace, method: str, *, min_frequency: int | None = None) -> RuleSet:
    """Return what a method selects, and leave the active selection as it is."""
    loaded_relations(workspace)
    with workspace.writing():
        settings = _selecting_by(workspace, method, min_frequency)
        update(workspace, settings, *STEP_NAMED["select"].needs(settings))
        return trial_selection(workspace, settings)


def active_rules(workspace: Workspace) -> RuleSet:
    """Return the active selection, made again first if its rules or verdicts have changed."""
    loaded_relations(workspace)
    with workspace.writing():
        update(workspace, current_settings(workspace), "select")
        return selected_rules(workspace)


def extract(workspace: Workspace, *, threshold: float | None = None) -> Summary:
    """Put the corpus's facts into the graph, by the active selection."""
    loaded_relations(workspace)
    with workspace.writing():
        settings = replace(current_settings(workspace), threshold=threshold)
        keep_settings(workspace, settings)
        update(workspace, settings, "extract")
        return summarise(workspace)


def _selecting_by(workspace: Workspace, method: str | None, min_frequency: int | None) -> Settings:
    """A threshold that was set for another selection does not carry over."""
    settings = current_settings(workspace)
    return settings.renewed(method=method, min_frequency=min_frequency, threshold=None)


def _redo(workspace: Workspace, settings: Settings, step: str) -> None:
    update(workspace, settings, redo=[step])
    keep_settings(workspace, settings)
    learned, wanted = learning.learned_from(workspace), learning.made_from(workspace, settings)
    if outdated := [name for name in wanted if learned[name] != wanted[name]]:
        workspace.progress.note(
            f"The rules of {', '.join(outdated)} were not learned from the present corpus, seeds "
            "and labels. `relgraph induce` learns them."
        )
