"""Store documents under their ids, and notice those that have left their files."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from relgraph.loaders.corpus import CorpusFile, longer_ids, some, with_distinct_ids
from relgraph.loaders.textfile import read_text
from relgraph.pipeline.inputs.corpus_files import Corpus, checked_paths, documents_in
from relgraph.pipeline.inputs.moving import follow_move
from relgraph.records import Document
from relgraph.store.library import documents, inputs
from relgraph.store.library.database import Library
from relgraph.store.library.documents import Loaded
from relgraph.workspace import Workspace


def store_corpus(
    workspace: Workspace,
    corpus: Corpus,
    replace: bool,
    prune: bool,
    others: Iterable[Path | str | None] = (),
) -> Loaded:
    """`others` are files that are no documents, though they may lie among them."""
    library, progress = workspace.library, workspace.progress
    follow_move(workspace, checked_paths(corpus))
    files_read: set[str] = set()
    ids_read: set[str] = set()

    def identified(files: list[CorpusFile]) -> list[CorpusFile]:
        files_read.update(file.source for file in files)
        return _identified(library, files, replace)

    def noted(read: Iterable[Document]) -> Iterator[Document]:
        for document in progress.track(read, "Reading documents"):
            ids_read.add(document.id)
            yield document

    with library.transaction():
        read = documents_in(corpus, progress, [*others, *inputs.files(library)], identified)
        loaded = documents.add_documents(library, noted(read), replace)
        gone = [
            id
            for source, ids in _ids_by_file(library).items()
            if source in files_read or not os.path.exists(source)
            for id in ids
            if id not in ids_read
        ]
        if gone and prune:
            documents.delete_documents(library, gone)
            progress.note(
                f"Removed the documents that have left their files: {some(gone, len(gone))}."
            )
        elif gone:
            progress.note(
                f"These documents have left their files, and still give facts: "
                f"{some(gone, len(gone))}. `relgraph run --prune` removes them."
            )
    return loaded


def _ids_by_file(library: Library) -> dict[str, list[str]]:
    ids = defaultdict(list)
    for id, source in documents.document_sources(library):
        if os.path.isabs(source):
            ids[source].append(id)
    return ids


def _identified(library: Library, files: list[CorpusFile], replace: bool) -> list[CorpusFile]:
    """Give a text file the id that it was loaded under, or else one that no other file has."""
    loaded = _ids_by_file(library)
    new = with_distinct_ids([file for file in files if file.source not in loaded])
    ids = _ids_of_new_files(library, new, replace)
    for file in files:
        if file.id and file.source in loaded:
            ids[file.source] = file.id if file.id in loaded[file.source] else loaded[file.source][0]
    return [file._replace(id=ids.get(file.source)) for file in files]


def _ids_of_new_files(
    library: Library, new: list[CorpusFile], replace: bool
) -> dict[str, str | None]:
    holders = {
        file: held
        for file in new
        if file.id and (held := documents.find_document(library, file.id))
    }
    same = {file for file, held in holders.items() if held.text == read_text(file.path)}
    # One unchanged file shows that its folder has moved, and the edited ones with it.
    moved = {
        _shift(holders[file], file) for file in same if not os.path.exists(holders[file].source)
    }
    taken = {file.id for file in new}
    ids = {file.source: file.id for file in new}
    for file, held in holders.items():
        has_moved = _shift(held, file) in moved and not os.path.exists(held.source)
        if not (replace or file in same or has_moved):
            free = (
                i
                for i in longer_ids(file)
                if i not in taken and not documents.find_document(library, i)
            )
            ids[file.source] = next(free, file.id)
            taken.add(ids[file.source])
    return ids


def _shift(document: Document, file: CorpusFile) -> tuple[str, str]:
    """The folders that held a document's id, and that hold it now."""
    return document.source.removesuffix(document.id), file.source.removesuffix(document.id)
