"""Put the whole of WordNet into the graph."""

import gc
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from relgraph.loaders.wordnet_edges import WORDNET_EDGE_TYPES
from relgraph.progress import SILENT, Progress
from relgraph.store.connection import Graph, batches

BATCH_ROWS = 10_000
WORDNET_ROWS = 500_000  # lemmas, synsets and pointers, roughly: for the progress bar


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
        graph.auto_commit("wordnet/delete_edges", types=sorted(WORDNET_EDGE_TYPES))
        with _no_garbage_collection():
            _write_wordnet(graph, progress)
        marker.write("wordnet/mark_loaded")
    return True


def _write_wordnet(graph: Graph, progress: Progress) -> None:
    """Read in this thread while another waits on the server."""
    from relgraph.loaders.wordnet import open_wordnet

    wordnet = open_wordnet(progress)
    steps: dict[str, Iterable[tuple]] = {  # the driver packs plain tuples, not named ones
        "wordnet/write_lemmas": wordnet.lemma_records(),
        "wordnet/write_synsets": (
            (*synset[:-1], list(map(tuple, synset.senses))) for synset in wordnet.synset_records()
        ),
        "wordnet/write_pointers": map(tuple, wordnet.pointer_records()),
    }
    with progress.task("Loading WordNet", WORDNET_ROWS) as advance:

        def write(name: str, rows: list[tuple]) -> None:
            graph.write(name, rows=rows)
            advance(len(rows))

        writer = ThreadPoolExecutor(1)
        try:
            writes = [
                writer.submit(write, name, rows)
                for name, records in steps.items()
                for rows in batches(records, BATCH_ROWS)
            ]
            for written in writes:
                written.result()
        finally:
            writer.shutdown(cancel_futures=True)
            wordnet.forget_synsets()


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
