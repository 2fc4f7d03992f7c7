"""Keep the graph's documents, entities and facts equal to what the library holds."""

from collections.abc import Iterator

from relgraph.extraction.entities.joining import Entities
from relgraph.extraction.entities.statements import names_in, to_statement
from relgraph.store.graph import annotations
from relgraph.store.graph import facts as store
from relgraph.store.library import documents, facts, inputs
from relgraph.store.library.codec import stamp_of
from relgraph.store.library.database import Library
from relgraph.workspace import Workspace


def has_current_facts(workspace: Workspace) -> bool:
    return store.facts_stamp(workspace.graph) == _stamp(workspace.library)


def refresh_graph_facts(workspace: Workspace) -> None:
    library, graph = workspace.library, workspace.own_graph
    corpus, extraction = documents.corpus_totals(library), facts.extraction(library)
    set_aside = annotations.count_set_aside(graph)
    if not has_current_facts(workspace):
        store.set_facts_stamp(graph, None)
        wanted = workspace.progress.track(
            _document_facts(library), "Updating the graph", corpus.documents
        )
        store.sync_documents(graph, wanted, extraction.relations)
        store.set_facts_stamp(graph, _stamp(library))
    annotations.prune(graph, "Rule")
    if (more := annotations.count_set_aside(graph) - set_aside) > 0:
        workspace.progress.note(
            f"Nodes with your notes that are no longer needed: {more:,}. They are kept under the "
            "label SetAside, and return with your notes when they are needed again."
        )


def corpus_entities(library: Library) -> Entities:
    """Work out the entities of all the stored facts."""
    relations = {relation.name: relation for relation in facts.extraction(library).relations}
    used = (
        name
        for fact in facts.stored_facts(library)
        for name in names_in(fact, relations[fact.relation]).values()
    )

    def text_of(document_id: str) -> str:
        document = documents.find_document(library, document_id)
        return document.text if document else ""

    return Entities(used, inputs.aliases(library), text_of)


def _stamp(library: Library) -> str:
    corpus, extraction = documents.corpus_totals(library), facts.extraction(library)
    waiting = documents.count_after(library, extraction.serial)
    made_from = (corpus.checksum, extraction.rules, extraction.relations, waiting)
    return stamp_of(store.REVISION, *made_from, inputs.aliases(library))


def _document_facts(library: Library) -> Iterator[store.DocumentFacts]:
    relations = {relation.name: relation for relation in facts.extraction(library).relations}
    entities = corpus_entities(library)
    for document_id, source in documents.document_sources(library):
        statements = (
            to_statement(fact, relations[fact.relation], entities)
            for fact in facts.facts_of(library, document_id)
        )
        yield store.DocumentFacts(document_id, source, list(filter(None, statements)))
