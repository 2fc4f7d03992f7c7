"""Put the whole of WordNet into the graph."""

import gc
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TYPE_CHECKING

from relgraph.progress import SILENT, Progress
from relgraph.store.connection import Graph, batches

if TYPE_CHECKING:
    from relgraph.loaders.wordnet import WordNet

BATCH_ROWS = 10_000
WORDNET_RECORDS = 466_546  # lemmas, synsets and pointers, for the progress bar


def has_wordnet(graph: Graph) -> bool:
    return bool(graph.read("wordnet/is_loaded"))


def load_wordnet(graph: Graph, progress: Progress = SILENT) -> bool:
    """Load WordNet unless the graph has it, and return whether there was anything to do."""
    if has_wordnet(graph):
        return False
    # The marker is committed last. Until then its transaction keeps other loaders waiting.
    with graph.transaction() as marker:
        marker.write("wordnet/lock")
        if has_wordnet(graph):
            return False
        graph.auto_commit("wordnet/delete_partial")
        with _no_garbage_collection():
            _write_wordnet(graph, progress)
        # Built afterwards, and in the background, these cost far less than row by row.
        for index in ("wordnet/index_lemmas", "wordnet/index_synsets"):
            graph.write(index)
        marker.write("wordnet/mark_loaded")
    return True


def _write_wordnet(graph: Graph, progress: Progress) -> None:
    """Read in this thread while another waits on the server."""
    from relgraph.loaders.wordnet import open_wordnet

    wordnet = open_wordnet(progress)
    with progress.task("Loading WordNet", WORDNET_RECORDS) as advance:

        def write(name: str, rows: list[tuple]) -> None:
            graph.write(name, rows=rows)
            advance(len(rows))

        writer = ThreadPoolExecutor(1)
        try:
            writes = [
                writer.submit(write, name, batch)
                for name, rows in _rows_by_query(wordnet).items()
                for batch in batches(rows, BATCH_ROWS)
            ]
            for written in writes:
                written.result()
        finally:
            writer.shutdown(cancel_futures=True)
            wordnet.forget_synsets()


def _rows_by_query(wordnet: "WordNet") -> dict[str, Iterator[tuple]]:
    """Return lazy rows as plain tuples, which cost far less to send than maps."""
    return {
        "wordnet/write_lemmas": wordnet.lemma_records(),
        "wordnet/write_synsets": (
            (each.id, each.pos, each.gloss, each.lexname, list(map(tuple, each.senses)))
            for each in wordnet.synset_records()
        ),
        "wordnet/write_pointers": map(tuple, wordnet.pointer_records()),
    }


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Reading makes millions of objects that all stay alive; looking for garbage is wasted."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
