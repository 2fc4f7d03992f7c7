"""Add documents to a workspace, and take them out."""

from relgraph.errors import RelgraphError
from relgraph.library import documents, inputs
from relgraph.library.documents import Loaded
from relgraph.pipeline.graph_facts import refresh_graph_facts
from relgraph.pipeline.parsing import parse_new_documents
from relgraph.pipeline.reading import Corpus, documents_in
from relgraph.pipeline.settings import current_settings, keep_settings
from relgraph.workspace import Workspace


def load_corpus(
    workspace: Workspace, corpus: Corpus, *, replace: bool = False, parser: str | None = None
) -> Loaded:
    """Store and parse documents: files and folders, or `Document` records.

    New text from a document's own source replaces it, and its old evidence goes. Other text from
    another source is refused without `replace`, and then nothing is loaded.
    """
    with workspace.writing():
        settings = current_settings(workspace).updated(parser=parser)
        loaded = store_corpus(workspace, corpus, replace)
        parse_new_documents(workspace, settings.parser)
        keep_settings(workspace, settings)
        refresh_graph_facts(workspace)
    return loaded


def store_corpus(workspace: Workspace, corpus: Corpus, replace: bool) -> Loaded:
    read = documents_in(corpus, workspace.progress)
    counted = workspace.progress.track(read, "Reading documents")
    return documents.add_documents(workspace.library, counted, replace)


def forget(workspace: Workspace, *document_ids: str) -> None:
    """Remove documents: their text and parses, and the facts and entities only they supported."""
    if not workspace.exists:
        raise RelgraphError(f"There is no workspace at {workspace.home}. Check RELGRAPH_HOME.")
    with workspace.writing():
        library = workspace.library
        refresh_graph_facts(workspace)  # finishes a `forget` that was cut short
        if unknown := [id for id in document_ids if not documents.find_document(library, id)]:
            raise RelgraphError(
                f"No document has the id {', '.join(map(repr, unknown))}; nothing was forgotten. "
                "To list ids: relgraph cypher 'MATCH (d:Document) RETURN d.id'"
            )
        with library.transaction():
            documents.delete_documents(library, document_ids)
            inputs.drop_labels(library, set(document_ids))
        library.erase_log()
        refresh_graph_facts(workspace)
