"""Each relation's sense counts and subgraph, and the filters of Moro et al. 2013."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from relgraph.choices import FILTERS
from relgraph.cypher import LARGEST_INDEX
from relgraph.errors import RelgraphError, check_choice
from relgraph.records import Word
from relgraph.semantics.defaults import DEFAULT_K, DEFAULT_MIN_FREQUENCY, DEFAULT_SOURCES
from relgraph.semantics.records import CoreSynset, SenseCount
from relgraph.store.graph.connection import Graph, Transaction


class Subgraph(NamedTuple):
    relation: str
    types: list[str]
    sources: list[str]
    core: list[CoreSynset]


def write_sense_counts(graph: Graph, relation: str, counts: Iterable[SenseCount]) -> None:
    """Replace the USES_SENSE edges of a relation's rules."""
    rows = [vars(count) for count in counts]

    def write(transaction: Transaction) -> None:
        transaction.write("subgraph/clear_senses", relation=relation)
        transaction.write_rows("subgraph/write_senses", rows)

    graph.write_together(write)


def build_subgraph(
    graph: Graph, relation: str, k: int = DEFAULT_K, sources: Sequence[str] | None = None
) -> list[CoreSynset]:
    """Run Algorithm 1 on the stored sense counts, and replace the relation's CORE edges."""
    if k < 1:
        raise RelgraphError(f"k is the number of top synsets, so it must be 1 or more, not {k}.")
    settings = {
        "relation": relation,
        "k": min(k, LARGEST_INDEX),
        "sources": list(sources or DEFAULT_SOURCES),
    }

    def write(transaction: Transaction) -> None:
        transaction.write("subgraph/clear_core", **settings)
        transaction.write("subgraph/build_core", **settings)

    graph.write_together(write)
    return read_core(graph, relation)


def clear_unused_core(graph: Graph) -> None:
    graph.write("subgraph/clear_unused_core")


def read_core(graph: Graph, relation: str) -> list[CoreSynset]:
    return [CoreSynset(**row) for row in graph.read("subgraph/read_core", relation=relation)]


def read_subgraphs(graph: Graph) -> list[Subgraph]:
    return [
        Subgraph(row["name"], row["types"], row["sources"], read_core(graph, row["name"]))
        for row in graph.read("subgraph/read_relations")
    ]


def filter_rules(
    graph: Graph, relation: str, method: str, min_frequency: int = DEFAULT_MIN_FREQUENCY
) -> set[str]:
    """Return the ids of the rules that pass a filter; with "frequency+semantic", both."""
    check_choice("filter", method, FILTERS)
    answers = (
        graph.read(f"subgraph/{name}_filter", relation=relation, min_frequency=min_frequency)
        for name in method.split("+")
    )
    return set.intersection(*(set(answer[0]["rules"]) for answer in answers))


def read_synonyms(graph: Graph, relation: str) -> dict[Word, dict[str, str]]:
    """Map each word of the subgraph to its synonyms, each with the synset that they share."""
    synonyms: dict[Word, dict[str, str]] = {}
    for row in graph.read("subgraph/read_synonyms", relation=relation):
        synonyms.setdefault((row["form"], row["pos"]), {})[row["synonym"]] = row["synset"]
    return synonyms
