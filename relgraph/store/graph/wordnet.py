"""Put WordNet into the graph: all of it, or on a small server just what the rules' words reach."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from relgraph.progress import SILENT, Progress
from relgraph.store.graph.connection import Graph, GraphFull, Transaction, batches
from relgraph.store.graph.wordnet_writer import write_synsets

if TYPE_CHECKING:
    from relgraph.resources.wordnet import Synset

BATCH_SYNSETS = 2_000
WORDNET_RECORDS = 673_524  # lemmas, synsets, senses and pointers, for the progress bar
HYPERNYMS = 89_089
OWN_PROPERTIES = ("key", "id", "form", "pos", "gloss", "lexname", "source")


class _State(NamedTuple):
    whole: bool = False
    words: list[str] | None = None  # if only what these reach is wanted
    hypernyms: int = 0
    typed: bool = True  # whether the pointers were written one type to a query

    @property
    def is_mistyped(self) -> bool:
        """Whether the server may have given pointers the wrong type (neo4j/neo4j#13597)."""
        return not self.typed and self.hypernyms != HYPERNYMS


def has_wordnet(graph: Graph) -> bool:
    """Tell whether the graph has all of WordNet."""
    state = _state(graph)
    return state.whole and not state.is_mistyped


def ensure_wordnet(graph: Graph, progress: Progress = SILENT) -> None:
    """Load WordNet, unless the graph has it or is to hold only the needed part."""
    if _state(graph).words is None:
        load_wordnet(graph, progress)


def load_wordnet(graph: Graph, progress: Progress = SILENT) -> bool:
    """Load all of WordNet, or the needed part if it does not fit. Return if any was missing."""
    if has_wordnet(graph):
        return False
    try:
        _alone(graph, lambda: _load_whole(graph, progress))
    except GraphFull:
        progress.note(
            "The server has no room for all of WordNet, so it gets the synsets that the rules' "
            "words reach. The facts are the same."
        )
        load_needed(graph, progress)
    return True


def load_needed(graph: Graph, progress: Progress = SILENT) -> bool:
    """Have the graph hold just what its rules' words reach. Return whether that was a change."""
    before = _state(graph)

    def shrink() -> None:
        graph.write("wordnet/mark_unfinished")
        [unused] = graph.read("wordnet/read_unused", own=OWN_PROPERTIES)
        graph.write_rows("wordnet/delete_nodes", unused["keys"])
        _delete_pointers(graph)
        graph.write("wordnet/mark_loaded", whole=False, words=[])

    _alone(graph, shrink)
    add_words(graph, _rule_words(graph), progress)
    return before.words is None


def add_words(graph: Graph, words: Iterable[str], progress: Progress = SILENT) -> bool:
    """Add what words ("marry.v") reach to a graph with only the needed part. Return if it grew."""
    known = _state(graph).words
    if known is None or (wanted := {*known, *words}) == set(known):
        return False
    with progress.task("Loading the needed part of WordNet") as advance:
        reached = _reached(_synsets(progress), wanted)
        write_synsets(graph, batches(reached, BATCH_SYNSETS), advance, merge=True)
    graph.write("lexicon/link_rule_words", source="wordnet")
    _finish(graph, sorted(wanted))
    return True


def drop_unneeded(graph: Graph, progress: Progress = SILENT) -> None:
    """Where the graph has only the needed part, take out the words of rules that have gone."""
    if (known := _state(graph).words) and not set(known) <= set(_rule_words(graph)):
        load_needed(graph, progress)


def read_hyponyms(graph: Graph, roots: Sequence[str]) -> dict[str, int]:
    """Return the nouns below some synsets, each with the rank of its first such sense."""
    return dict(graph.read("wordnet/read_hyponyms", roots=list(roots))[0]["nouns"])


def _rule_words(graph: Graph) -> list[str]:
    return graph.read("wordnet/read_rule_words")[0]["words"]


def _state(graph: Graph) -> _State:
    rows = graph.read("wordnet/read_state")
    return _State(**rows[0]) if rows else _State()


def _alone(graph: Graph, work: Callable[[], object]) -> None:
    """Keep other workspaces' loaders waiting meanwhile."""

    def locked(transaction: Transaction) -> None:
        transaction.write("wordnet/lock")
        work()

    graph.write_together(locked)


def _load_whole(graph: Graph, progress: Progress) -> None:
    """What an earlier load left is completed, for rules and users' edges may point at it."""
    if has_wordnet(graph):  # another loader has finished meanwhile
        return
    has_nodes = graph.read("wordnet/has_nodes")[0]["found"]
    if has_nodes:
        graph.write("wordnet/mark_unfinished")
        _delete_pointers(graph)
    with progress.task("Loading WordNet", WORDNET_RECORDS) as advance:
        write_synsets(graph, _synset_batches(progress), advance, merge=has_nodes)
    graph.write("lexicon/link_rule_words", source="wordnet")
    _finish(graph, None)


def _delete_pointers(graph: Graph) -> None:
    while graph.write("wordnet/delete_pointers")[0]["deleted"]:
        pass


def index_wordnet(graph: Graph) -> None:
    """Built afterwards, and in the background, the indexes cost far less than row by row."""
    for index in ("wordnet/index_lemmas", "wordnet/index_synsets"):
        graph.write(index)


def _finish(graph: Graph, words: list[str] | None) -> None:
    index_wordnet(graph)
    graph.write("wordnet/mark_loaded", whole=words is None, words=words)


def _reached(synsets: Iterable[Synset], words: Collection[str]) -> Iterator[Synset]:
    """Yield the synsets of these words, with all their synonyms and the pointers between them."""
    kept: set[str] = set()
    for synset in synsets:
        if any(f"{sense.word.lower()}.{synset.pos}" in words for sense in synset.senses):
            kept.add(synset.id)
            among = [each for each in synset.pointers if {each.start, each.end} <= kept]
            yield synset._replace(pointers=among)


def _synsets(progress: Progress) -> Iterator[Synset]:
    from relgraph.resources.wordnet import open_wordnet

    return open_wordnet(progress).synset_records()


def _synset_batches(progress: Progress) -> Iterator[list[Synset]]:
    yield []  # so that the server plans its queries while nltk is imported
    yield from batches(_synsets(progress), BATCH_SYNSETS)
