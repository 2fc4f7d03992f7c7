"""Store documents under their ids, and notice those that have left their files."""

import dataclasses
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from relgraph.errors import UnreadableFile
from relgraph.loaders.corpus import (
    ROW_MARK,
    CorpusFile,
    file_documents,
    longer_ids,
    some,
    with_distinct_ids,
)
from relgraph.loaders.documents.entry import Reading
from relgraph.pipeline.fact_verdicts import forget_statements, take_cypher_verdicts
from relgraph.pipeline.inputs.corpus_files import Corpus, checked_paths, documents_in
from relgraph.pipeline.inputs.moving import follow_move
from relgraph.progress import SILENT
from relgraph.records import Document
from relgraph.store.library import documents, facts, inputs
from relgraph.store.library.database import Library
from relgraph.store.library.documents import Loaded
from relgraph.workspace import Workspace


def store_corpus(
    workspace: Workspace,
    corpus: Corpus,
    reading: Reading,
    replace: bool,
    prune: bool,
    others: Iterable[Path | str | None] = (),
) -> Loaded:
    """`others` are files that are no documents, though they may lie among them."""
    library, progress = workspace.library, workspace.progress
    follow_move(workspace, checked_paths(corpus))
    if facts.extraction(library).relations:
        take_cypher_verdicts(workspace)
    files_read: set[str] = set()
    ids_read: set[str] = set()

    def identified(files: list[CorpusFile]) -> list[CorpusFile]:
        return _identified(library, [_with_columns(library, file) for file in files], replace)

    def finished(file: CorpusFile) -> None:
        files_read.add(file.source)
        if file.has_rows and file.reading.columns:
            library.put("columns", file.source, dict(file.reading.columns))

    def noted(read: Iterable[Document]) -> Iterator[Document]:
        for document in progress.track(read, "Reading documents"):
            ids_read.add(document.id)
            yield document

    with library.transaction():
        read = documents_in(
            corpus,
            reading,
            [*others, *inputs.files(library)],
            identified,
            finished,
            workspace.workers,
        )
        loaded = documents.add_documents(library, noted(read), replace)
        gone = [
            id
            for source, ids in _ids_by_file(library).items()
            if source in files_read or not os.path.exists(source)
            for id in ids
            if id not in ids_read
        ]
        if gone and prune:
            forget_statements(library, set(gone))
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


def _with_columns(library: Library, file: CorpusFile) -> CorpusFile:
    """A table is read by the columns that were last named for it, lest its ids change."""
    if file.has_rows and not file.reading.columns:
        columns = library.get("columns", file.source, dict[str, str]) or {}
        return file._replace(reading=dataclasses.replace(file.reading, columns=columns))
    return file


def _identified(library: Library, files: list[CorpusFile], replace: bool) -> list[CorpusFile]:
    """Give a file the id that it was loaded under, or else one that no other file has."""
    loaded = _ids_by_file(library)
    new = with_distinct_ids([file for file in files if file.source not in loaded])
    ids = _ids_of_new_files(library, new, replace)
    for file in files:
        its = loaded.get(file.source, [])
        if file.has_rows:
            stems = (id.rpartition(ROW_MARK)[0] for id in its)
            its = [stem for stem in stems if stem.endswith(file.path.name)]
        if its and file.id not in its:
            ids[file.source] = its[0]
    return [file._replace(id=ids.get(file.source, file.id)) for file in files]


def _holder(library: Library, file: CorpusFile, id: str) -> Document | None:
    """The stored document that has the id which a file's first would get."""
    return documents.find_document(library, f"{id}{ROW_MARK}1" if file.has_rows else id)


def _first_text(file: CorpusFile) -> str | None:
    quiet = file._replace(reading=dataclasses.replace(file.reading, progress=SILENT))
    with suppress(UnreadableFile):
        return next((document.text for _, document in file_documents(quiet)), None)
    return None


def _ids_of_new_files(library: Library, new: list[CorpusFile], replace: bool) -> dict[str, str]:
    holders = [(file, held) for file in new if (held := _holder(library, file, file.id))]
    same = {file.source for file, held in holders if held.text == _first_text(file)}
    # One unchanged file shows that its folder has moved, and the edited ones with it.
    moved = {
        _shift(held, file)
        for file, held in holders
        if file.source in same and not os.path.exists(held.source)
    }
    taken = {file.id for file in new}
    ids = {file.source: file.id for file in new}
    for file, held in holders:
        has_moved = _shift(held, file) in moved and not os.path.exists(held.source)
        if not (replace or file.source in same or has_moved):
            free = (i for i in longer_ids(file) if i not in taken and not _holder(library, file, i))
            ids[file.source] = next(free, file.id)
            taken.add(ids[file.source])
    return ids


def _shift(document: Document, file: CorpusFile) -> tuple[str, str]:
    """The folders that held a document's id, and that hold it now."""
    return document.source.removesuffix(file.id), file.source.removesuffix(file.id)
