"""Write WordNet's records in the background, while nltk reads them."""

import gc
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import chain, repeat
from typing import TYPE_CHECKING, Any

from relgraph.store.graph.connection import Graph, Row, Transaction

if TYPE_CHECKING:
    from relgraph.resources.wordnet import Synset

POINTERS_AT_ONCE = 2_000  # of one type: rare types wait for company


def write_synsets(
    graph: Graph, batches: Iterable[list[Synset]], advance: Callable[[float], None], merge: bool
) -> None:
    """With `merge`, some may be there already. Rows are tuples, which cost less than maps."""
    known: set[str] = set()
    pointers = defaultdict(list)
    with _no_garbage_collection(), closing(_Writer(graph, advance, merge)) as writer:
        for batch in batches:
            senses = [
                (f"{sense.word.lower()}.{synset.pos}", synset.id, *sense)
                for synset in batch
                for sense in synset.senses
            ]
            lemmas = sorted({sense[0] for sense in senses} - known)
            known.update(lemmas)
            writer.add_nodes("lemmas", [(each, *each.rsplit(".", 1)) for each in lemmas])
            writer.add_nodes("synsets", [(s.id, s.pos, s.gloss, s.lexname) for s in batch])
            writer.add_edges("senses", senses)
            for start, end, kind, *words in chain.from_iterable(each.pointers for each in batch):
                pointers[kind].append((start, end, *words))
                if len(pointers[kind]) == POINTERS_AT_ONCE:
                    writer.add_edges("pointers", pointers.pop(kind), TYPE=kind)
        for kind, rows in pointers.items():
            writer.add_edges("pointers", rows, TYPE=kind)
        writer.wait()


class _Writer:
    """Writes nodes on one thread, and edges on another.

    New nodes are no one else's yet, so the two never wait for each other's locks. An edge finds
    its nodes by element id, which costs far less than by key and holds while none is deleted.
    """

    def __init__(self, graph: Graph, advance: Callable[[float], None], merge: bool) -> None:
        self._graph, self._advance, self._merge = graph, advance, merge
        self._node_thread, self._edge_thread = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._node_writes: list[Future[None]] = []
        self._edge_writes: list[Future[None]] = []
        self._element_ids: dict[str, str] = {}
        self._failure: Exception | None = None

    def add_nodes(self, what: str, rows: list[tuple]) -> None:
        """Each row starts with the node's name."""
        self._node_writes.append(self._node_thread.submit(self._write_nodes, what, rows))

    def add_edges(self, what: str, rows: list[tuple], **names: str) -> None:
        """Each row starts with the names of two nodes that were added earlier."""
        nodes = self._node_writes[-1]
        self._edge_writes.append(
            self._edge_thread.submit(self._write_edges, what, rows, nodes, names)
        )

    def wait(self) -> None:
        for write in (*self._node_writes, *self._edge_writes):
            write.result()

    def close(self) -> None:
        for thread in (self._node_thread, self._edge_thread):
            thread.shutdown(cancel_futures=True)

    def _write_nodes(self, what: str, rows: list[tuple]) -> None:
        [made] = self._write(what, rows=rows)
        self._element_ids.update(made["ids"])

    def _write_edges(
        self, what: str, rows: list[tuple], nodes: Future[None], names: dict[str, str]
    ) -> None:
        nodes.result()
        ids = self._element_ids
        self._write(what, rows=[(ids[a], ids[b], *rest) for a, b, *rest in rows], **names)

    def _write(self, what: str, **parameters: Any) -> list[Row]:
        """A second attempt merges, for the first may have been committed after all."""
        if self._failure:
            raise self._failure
        verbs = chain([] if self._merge else ["write"], repeat("merge"))

        def write(transaction: Transaction) -> list[Row]:
            return transaction.write(f"wordnet/{next(verbs)}_{what}", **parameters)

        try:
            written = self._graph.write_together(write)
        except Exception as error:
            self._failure = error
            raise
        self._advance(len(parameters["rows"]))
        return written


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
