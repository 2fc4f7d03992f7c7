"""Add documents to a workspace, and take them out."""

from collections.abc import Mapping

from relgraph.errors import RelgraphError
from relgraph.loaders.documents.entry import Reading
from relgraph.pipeline.fact_verdicts import forget_statements, take_cypher_verdicts
from relgraph.pipeline.graph_facts import refresh_graph_facts
from relgraph.pipeline.inputs.corpus import store_corpus
from relgraph.pipeline.inputs.corpus_files import Corpus
from relgraph.pipeline.inputs.first_start import start_with_wordnet
from relgraph.pipeline.inputs.forgetting import finish_forgetting
from relgraph.pipeline.parsing import parse_new_documents
from relgraph.pipeline.settings import current_settings, keep_settings
from relgraph.store.library import documents, inputs, unfinished
from relgraph.store.library.documents import Loaded
from relgraph.workspace import Workspace


def load_corpus(
    workspace: Workspace,
    corpus: Corpus,
    *,
    replace: bool = False,
    prune: bool = False,
    parser: str | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
) -> Loaded:
    """Store and parse documents: files and folders, `Document` records, or a DataFrame.

    New text from a document's own source replaces it, and its old evidence goes. Other text from
    another source is refused without `replace`, and then nothing is loaded. `prune` removes the
    documents that their files no longer have. `columns` is as {"text": "Body"}.
    """
    reading = Reading(columns or {}, encoding, workspace.progress)
    with workspace.writing():
        settings = current_settings(workspace).updated(parser=parser)
        loaded = store_corpus(workspace, corpus, reading, replace, prune)
        parse_new_documents(workspace, settings.parser)
        keep_settings(workspace, settings)
        start_with_wordnet(workspace)  # the later steps need it
        refresh_graph_facts(workspace)
    return loaded


def forget(workspace: Workspace, *document_ids: str) -> None:
    """Remove documents: their text and parses, and the facts and rules that only they supported."""
    if not workspace.exists:
        raise RelgraphError(f"There is no workspace at {workspace.home}. Check RELGRAPH_HOME.")
    with workspace.writing():
        library = workspace.library
        begun = unfinished.changes(library).get("forget", [])
        unknown = [
            i for i in document_ids if i not in begun and not documents.find_document(library, i)
        ]
        if unknown:
            raise RelgraphError(
                f"No document has the id {', '.join(map(repr, unknown))}; nothing was forgotten. "
                "To list ids: relgraph cypher 'MATCH (d:Document) RETURN d.id'"
            )
        take_cypher_verdicts(workspace)
        with library.transaction():
            forget_statements(library, set(document_ids))
            documents.delete_documents(library, document_ids)
            inputs.drop_labels(library, set(document_ids))
            unfinished.begin(library, "forget", document_ids)
        finish_forgetting(workspace)
