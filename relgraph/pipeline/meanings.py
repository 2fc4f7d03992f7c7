"""Keep each relation's subgraph and entailment graph up to date."""

from functools import partial

from relgraph.entailment.options import engine_version
from relgraph.pipeline.candidates import refresh_rules
from relgraph.pipeline.inputs.relations import loaded_relations
from relgraph.pipeline.inputs.verdicts import current_verdicts
from relgraph.pipeline.settings import Settings, current_settings
from relgraph.records import Candidate, Relation
from relgraph.semantics.sources import choose_sources, lexicon_version
from relgraph.store.graph.stamps import do_step, reopen_step
from relgraph.store.graph.subgraphs import build_subgraph
from relgraph.store.library import inputs, lessons
from relgraph.store.library.codec import stamp_of
from relgraph.store.library.database import Library
from relgraph.workspace import Workspace

SYNONYMS = "synonyms"  # stands where imported rules have their file
GoldEdges = list[tuple[str, str]]


def refresh_subgraphs(workspace: Workspace, settings: Settings, force: bool = False) -> None:
    """Count senses if the rules changed, and run Algorithm 1 if those or k did."""
    _build_subgraphs(workspace, settings, force)
    changed = [_update_synonyms(workspace, settings, each) for each in loaded_relations(workspace)]
    if any(changed):
        refresh_rules(workspace, settings)
        _build_subgraphs(workspace, settings, force=False)


def refresh_entailments(workspace: Workspace, settings: Settings, force: bool = False) -> None:
    for relation in loaded_relations(workspace):
        refresh_entailments_of(workspace, settings, relation, force)


def refresh_entailments_of(
    workspace: Workspace, settings: Settings, relation: Relation, force: bool = False
) -> None:
    options = (
        engine_version(settings.engine_in_use),
        lexicon_version(workspace.home),
        settings.optimizer,
        settings.entailment_threshold,
        settings.penalty,
    )
    gold = workspace.library.get("gold", relation.name, GoldEdges)
    stamp = stamp_of(options, gold, list(current_verdicts(workspace, relation).items()))
    work = partial(_entail, workspace, settings, relation, gold)
    do_step(workspace.own_graph, relation.name, "entail", stamp, work, force)


def _build_subgraphs(workspace: Workspace, settings: Settings, force: bool) -> None:
    graph, sources = workspace.own_graph, choose_sources(workspace.home, settings.sources)
    knowledge = stamp_of(sources, lexicon_version(workspace.home))
    for relation in loaded_relations(workspace):
        name = relation.name
        count = partial(_count_senses, workspace, name, sources)
        do_step(graph, name, "senses", knowledge, count, force=False)
        build = partial(_build_subgraph, workspace, name, settings.k, sources)
        do_step(graph, name, "subgraph", stamp_of(settings.k), build, force)


def _build_subgraph(workspace: Workspace, relation: str, k: int, sources: tuple[str, ...]) -> None:
    if "semantic" in current_settings(workspace).method:
        reopen_step(workspace.graph, relation, "select")
    build_subgraph(workspace.graph, relation, k, sources)


def _count_senses(workspace: Workspace, relation: str, sources: tuple[str, ...]) -> None:
    from relgraph.pipeline.subgraphs import count_senses

    seeded = lessons.learning_of(workspace.library, relation).lesson.seeds_found > 0
    count_senses(
        workspace.graph,
        workspace.home,
        relation,
        _evidence(workspace.library, relation),
        seeded=seeded,
        sources=sources,
        progress=workspace.progress,
    )


def _update_synonyms(workspace: Workspace, settings: Settings, relation: Relation) -> bool:
    """Store the rules that the subgraph's synonyms give, and return whether they changed."""
    library, rules = workspace.library, []
    if settings.synonyms:
        from relgraph.pipeline.subgraphs import synonym_rules

        rules = synonym_rules(workspace.graph, relation, _evidence(library, relation.name))
    before = inputs.imported_stamps(library, relation.name)
    imported = inputs.Imported(tuple(relation.all_roles), rules)
    inputs.save_imported_rules(library, relation.name, SYNONYMS, imported)
    return inputs.imported_stamps(library, relation.name) != before


def _evidence(library: Library, relation: str) -> list[Candidate]:
    """Return the candidates with their support. Those that came from the subgraph do not count."""
    added = lessons.read_candidates(library, relation, "added")
    learned = lessons.read_candidates(library, relation, "learned", ["support"])
    return learned + [candidate for candidate in added if candidate.origin != "synonym"]


def _entail(
    workspace: Workspace, settings: Settings, relation: Relation, gold: GoldEdges | None
) -> None:
    from relgraph.pipeline.entailments import entail, load_gold_graph

    if gold and load_gold_graph(workspace.graph, relation, gold):
        workspace.progress.note(
            f"{relation.name}: the loaded entailments stand in for the engine's. "
            "`relgraph entail --drop-loaded` ends that."
        )
        return
    entail(
        workspace.graph,
        relation,
        home=workspace.home,
        engine=settings.engine_in_use,
        optimizer=settings.optimizer,
        threshold=settings.entailment_threshold,
        penalty=settings.penalty,
        answers=workspace.answers,
        progress=workspace.progress,
    )
