"""Keep the graph's documents, entities and facts equal to what the library holds."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from relgraph.pipeline.corpus_facts import CorpusFacts
from relgraph.pipeline.fact_verdicts import take_cypher_verdicts
from relgraph.store.graph import annotations
from relgraph.store.graph import facts as store
from relgraph.store.graph.fact_verdicts import sync_standings
from relgraph.store.graph.schema import ensure_indexes
from relgraph.store.library import documents, fact_verdicts, facts, inputs, names
from relgraph.store.library.codec import stamp_of
from relgraph.store.library.database import Library
from relgraph.workspace import Workspace, WorkspaceBusy


def has_current_facts(workspace: Workspace) -> bool:
    return store.facts_stamp(workspace.graph) == _stamp(workspace.library)


def upgrade_graph_facts(workspace: Workspace) -> None:
    """Release 0.1 gave facts no caption, by which they are listed."""
    library = workspace.library
    if not library.stamps("graph facts") and facts.extraction(library).relations:
        with suppress(WorkspaceBusy), workspace.writing():
            refresh_graph_facts(workspace)


def refresh_graph_facts(workspace: Workspace) -> None:
    library, graph = workspace.library, workspace.own_graph
    set_aside = annotations.count_set_aside(graph)
    take_cypher_verdicts(workspace)
    shown, wanted = store.facts_stamp(graph), _stamp(library)
    if shown != wanted:
        stated, relations = CorpusFacts(library), facts.extraction(library).relations
        stated.index.save()
        # Only a graph that is as the library last left it can be changed in part.
        is_in_step = shown is not None and shown == library.get("graph facts", "", str)
        among = sorted(stated.index.changed) if is_in_step else None
        if among is None:
            ensure_indexes(graph)
        ids = [id for id, _ in documents.document_sources(library)] if among is None else among
        store.set_facts_stamp(graph, None)
        tracked = workspace.progress.track(ids, "Updating the graph", len(ids))
        store.sync_documents(graph, _document_facts(library, stated, tracked), relations, among)
        sync_standings(graph, stated.standings, relations)
        store.set_facts_stamp(graph, wanted)
        with library.transaction():
            library.put("graph facts", "", wanted)
            names.clear_changed(library)
    annotations.prune(graph, "Rule")
    if (more := annotations.count_set_aside(graph) - set_aside) > 0:
        workspace.progress.note(
            f"Nodes with your notes that are no longer needed: {more:,}. They are kept under the "
            "label SetAside, and return with your notes when they are needed again."
        )


def _stamp(library: Library) -> str:
    corpus, extraction = documents.corpus_totals(library), facts.extraction(library)
    serials = extraction.serial, documents.last_serial(library)
    made_from = (corpus.checksum, extraction.rules, extraction.relations, serials)
    given = library.stamps("entities"), library.stamps(fact_verdicts.KIND)
    return stamp_of(store.REVISION, *made_from, inputs.aliases(library), given)


def _document_facts(
    library: Library, stated: CorpusFacts, ids: Iterable[str]
) -> Iterator[store.DocumentFacts]:
    for id in ids:
        if details := documents.document_details(library, id):
            statements = filter(None, map(stated.statement, stated.of_document(id)))
            yield store.DocumentFacts(id, details[0], list(statements), details[1])
