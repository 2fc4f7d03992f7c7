"""Put the whole of WordNet into the graph."""

import gc
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from relgraph.progress import SILENT, Progress
from relgraph.store.connection import Graph, batches

if TYPE_CHECKING:
    from relgraph.loaders.wordnet import Synset

BATCH_SYNSETS = 2_000
WORDNET_RECORDS = 673_524  # lemmas, synsets, senses and pointers, for the progress bar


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


class _Writer:
    """Writes batches in the background: nodes on one thread, and edges on another.

    New nodes are no one else's yet, so the two never wait for each other's locks. An edge finds
    its nodes by element id, which costs far less than by key and holds while none is deleted.
    """

    def __init__(self, graph: Graph, advance: Callable[[float], None]) -> None:
        self._graph, self._advance = graph, advance
        self._node_thread, self._edge_thread = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._node_writes: list[Future[None]] = []
        self._edge_writes: list[Future[None]] = []
        self._element_ids: dict[str, str] = {}

    def add_nodes(self, query: str, rows: list[tuple]) -> None:
        """Each row starts with the node's name."""
        self._node_writes.append(self._node_thread.submit(self._write_nodes, query, rows))

    def add_edges(self, query: str, rows: list[tuple]) -> None:
        """Each row starts with the names of two nodes that were added earlier."""
        nodes = self._node_writes[-1]
        self._edge_writes.append(self._edge_thread.submit(self._write_edges, query, rows, nodes))

    def wait(self) -> None:
        for write in (*self._node_writes, *self._edge_writes):
            write.result()

    def close(self) -> None:
        for thread in (self._node_thread, self._edge_thread):
            thread.shutdown(cancel_futures=True)

    def _write_nodes(self, query: str, rows: list[tuple]) -> None:
        [made] = self._graph.write(query, rows=rows)
        self._element_ids.update(made["ids"])
        self._advance(len(rows))

    def _write_edges(self, query: str, rows: list[tuple], nodes: Future[None]) -> None:
        nodes.result()
        ids = self._element_ids
        self._graph.write(query, rows=[(ids[start], ids[end], *rest) for start, end, *rest in rows])
        self._advance(len(rows))


def _write_wordnet(graph: Graph, progress: Progress) -> None:
    """Write while nltk reads. Rows are plain tuples, which cost far less to send than maps."""
    with (
        progress.task("Loading WordNet", WORDNET_RECORDS) as advance,
        closing(_Writer(graph, advance)) as writer,
    ):
        known: set[str] = set()
        for batch in _synset_batches(progress):
            senses = [
                (f"{sense.word.lower()}.{synset.pos}", synset.id, *sense)
                for synset in batch
                for sense in synset.senses
            ]
            lemmas = sorted({sense[0] for sense in senses} - known)
            known.update(lemmas)
            synsets = [(each.id, each.pos, each.gloss, each.lexname) for each in batch]
            pointers = [tuple(pointer) for synset in batch for pointer in synset.pointers]
            writer.add_nodes(
                "wordnet/write_lemmas", [(each, *each.rsplit(".", 1)) for each in lemmas]
            )
            writer.add_nodes("wordnet/write_synsets", synsets)
            writer.add_edges("wordnet/write_senses", senses)
            writer.add_edges("wordnet/write_pointers", pointers)
        writer.wait()


def _synset_batches(progress: Progress) -> Iterator[list["Synset"]]:
    yield []  # so that the server plans its queries while nltk is imported
    from relgraph.loaders.wordnet import open_wordnet

    yield from batches(open_wordnet(progress).synset_records(), BATCH_SYNSETS)


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Reading makes millions of objects and no cycles; looking for garbage is wasted."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
