"""Keep the graph's documents, entities and facts equal to what the library holds."""

from collections.abc import Iterator

from relgraph.pipeline.corpus_facts import CorpusFacts
from relgraph.pipeline.fact_verdicts import take_cypher_verdicts
from relgraph.store.graph import annotations
from relgraph.store.graph import facts as store
from relgraph.store.graph.fact_verdicts import sync_standings
from relgraph.store.library import documents, fact_verdicts, facts, inputs
from relgraph.store.library.codec import stamp_of
from relgraph.store.library.database import Library
from relgraph.workspace import Workspace


def has_current_facts(workspace: Workspace) -> bool:
    return store.facts_stamp(workspace.graph) == facts_stamp(workspace.library)


def refresh_graph_facts(workspace: Workspace) -> None:
    library, graph = workspace.library, workspace.own_graph
    corpus, extraction = documents.corpus_totals(library), facts.extraction(library)
    set_aside = annotations.count_set_aside(graph)
    take_cypher_verdicts(workspace)
    if not has_current_facts(workspace):
        store.set_facts_stamp(graph, None)
        stated = CorpusFacts(library)
        wanted = workspace.progress.track(
            _document_facts(library, stated), "Updating the graph", corpus.documents
        )
        store.sync_documents(graph, wanted, extraction.relations)
        sync_standings(graph, stated.standings, extraction.relations)
        store.set_facts_stamp(graph, facts_stamp(library))
    annotations.prune(graph, "Rule")
    if (more := annotations.count_set_aside(graph) - set_aside) > 0:
        workspace.progress.note(
            f"Nodes with your notes that are no longer needed: {more:,}. They are kept under the "
            "label SetAside, and return with your notes when they are needed again."
        )


def facts_stamp(library: Library) -> str:
    corpus, extraction = documents.corpus_totals(library), facts.extraction(library)
    serials = extraction.serial, documents.last_serial(library)
    made_from = (corpus.checksum, extraction.rules, extraction.relations, serials)
    given = library.stamps("entities"), library.stamps(fact_verdicts.KIND)
    return stamp_of(store.REVISION, *made_from, inputs.aliases(library), given)


def _document_facts(library: Library, stated: CorpusFacts) -> Iterator[store.DocumentFacts]:
    for id, source, metadata in documents.document_details(library):
        statements = filter(None, map(stated.statement, stated.of_document(id)))
        yield store.DocumentFacts(id, source, list(statements), metadata)
