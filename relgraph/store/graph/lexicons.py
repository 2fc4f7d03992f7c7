"""The knowledge base beyond WordNet's pointers: gloss links and loaded lexicons."""

from collections.abc import Callable, Iterable, Mapping
from itertools import groupby

from relgraph.loaders.meteor import Paraphrase
from relgraph.progress import SILENT, Progress
from relgraph.semantics.records import Entry, NewSense, NewSynset, SynsetLink, WordLink
from relgraph.store.graph.connection import BATCH_ROWS, Graph, batches

_QUERIES = {
    NewSynset: "lexicon/write_synsets",
    NewSense: "lexicon/write_senses",
    SynsetLink: "lexicon/write_synset_links",
    WordLink: "lexicon/write_word_links",
    Paraphrase: "lexicon/write_paraphrases",
}


def write_lexicon(
    graph: Graph, source: str, entries: Iterable[Entry], advance: Callable[[float], None]
) -> None:
    """Add what the graph lacks. A load that was cut short is finished by the next."""
    for kind, group in groupby(entries, type):
        for rows in batches((entry._asdict() for entry in group), BATCH_ROWS):
            graph.write(_QUERIES[kind], rows=rows, source=source)
            advance(len(rows))
    graph.write("lexicon/link_rule_words", source=source)


def write_gloss_links(
    graph: Graph, links: Mapping[str, list[str]], progress: Progress = SILENT
) -> None:
    """Add the missing GLOSS edges, from each synset to the synsets of its definition."""
    rows = ({"synset": synset, "targets": targets} for synset, targets in links.items())
    with progress.task("Loading gloss links", len(links)) as advance:
        for batch in batches(rows, BATCH_ROWS):
            graph.write("lexicon/write_gloss_links", rows=batch)
            advance(len(batch))
