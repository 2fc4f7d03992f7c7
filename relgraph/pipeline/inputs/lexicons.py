"""Load outside lexicons. NumPy and SciPy are imported on use: an unchanged `run` needs neither."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from relgraph.errors import InputError, check_choice
from relgraph.limits import MAX_INDEXED_CHARS
from relgraph.loaders.babelnet import read_babelnet
from relgraph.loaders.conceptnet import read_conceptnet
from relgraph.loaders.meteor import read_meteor
from relgraph.loaders.syntagnet import read_syntagnet
from relgraph.loaders.verbocean import read_verbocean
from relgraph.progress import SILENT, Progress
from relgraph.semantics import lexicon_files
from relgraph.semantics.defaults import FORMATS
from relgraph.semantics.records import Entry, NewSense, NewSynset
from relgraph.store.graph.connection import Graph
from relgraph.store.graph.lexicons import write_gloss_links, write_lexicon
from relgraph.store.graph.wordnet import ensure_wordnet


@dataclass(frozen=True)
class LexiconSummary:
    links: int
    synsets: int  # those that WordNet lacks
    senses: int
    skipped: int  # links to a word or synset that is in neither WordNet nor the file


def load_lexicon(
    graph: Graph, home: Path, path: Path, format: str, progress: Progress = SILENT
) -> LexiconSummary:
    """Add a lexicon to the graph and the workspace. A file with a fault changes neither."""
    check_choice("lexicon format", format, FORMATS)
    counts: Counter[type] = Counter()
    entries = _checked(path, _read_entries(path, format, progress), counts)
    with lexicon_files.storing(home, format, entries) as copy:
        skipped = counts.pop(type(None), 0)
        if not counts:
            problem = f"has no English {format} entry that fits WordNet 3.0; check --format"
            raise InputError(path, None, problem)
        ensure_wordnet(graph, progress)
        with progress.task(f"Loading {format}", counts.total()) as advance:
            write_lexicon(graph, format, lexicon_files.read_copy(copy), advance)
    synsets, senses = counts[NewSynset], counts[NewSense]
    return LexiconSummary(counts.total() - synsets - senses, synsets, senses, skipped)


def write_stored_lexicons(graph: Graph, home: Path) -> None:
    """Write the workspace's lexicons again, now that more of their synsets are in the graph."""
    for format in FORMATS:
        if lexicon_files.copies(home, format):
            write_lexicon(
                graph, format, lexicon_files.read_source(home, format), lambda amount: None
            )


def load_gloss_links(graph: Graph, progress: Progress = SILENT) -> int:
    """Put every gloss link into the graph, and return how many there are."""
    from relgraph.semantics.wordnet_base import gloss_links, open_wordnet_base

    ensure_wordnet(graph, progress)
    wordnet = open_wordnet_base(progress)
    links = gloss_links(wordnet, wordnet.synsets)
    write_gloss_links(graph, links, progress)
    return sum(map(len, links.values()))


def _read_entries(path: Path, format: str, progress: Progress) -> Iterable[Entry | None]:
    from relgraph.semantics import anchoring
    from relgraph.semantics.wordnet_base import open_wordnet_base

    match format:
        case "babelnet":
            return anchoring.anchor_babelnet(open_wordnet_base(progress), read_babelnet(path))
        case "conceptnet":
            assertions = read_conceptnet(path, progress)
            return anchoring.anchor_conceptnet(open_wordnet_base(progress), assertions)
        case "syntagnet":
            pairs = read_syntagnet(path, progress)
            return anchoring.anchor_syntagnet(open_wordnet_base(progress), pairs)
        case "verbocean":
            return anchoring.anchor_verbocean(read_verbocean(path, progress))
        case _:
            return read_meteor(path, progress)


def _checked(path: Path, entries: Iterable[Entry | None], counts: Counter[type]) -> Iterator[Entry]:
    """Count the entries by kind, and refuse one whose text the graph's index cannot hold."""
    for entry in entries:
        counts[type(entry)] += 1
        if entry is None:
            continue
        longest = max((field for field in entry if isinstance(field, str)), key=len)
        if len(longest) > MAX_INDEXED_CHARS and not isinstance(entry, NewSynset):
            problem = f"{longest[:40]!r}... is over {MAX_INDEXED_CHARS:,} characters long"
            raise InputError(path, None, f"{problem}, the limit for a word or phrase; remove it")
        yield entry
