"""Load outside lexicons, and open the knowledge base that they make with WordNet."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from relgraph.errors import InputError, RelgraphError
from relgraph.limits import MAX_LEXICON_ENTRY_CHARS
from relgraph.loaders.babelnet import read_babelnet
from relgraph.loaders.conceptnet import read_conceptnet
from relgraph.loaders.meteor import Paraphrase, read_meteor
from relgraph.loaders.syntagnet import read_syntagnet
from relgraph.loaders.verbocean import VerbRelation, read_verbocean
from relgraph.progress import SILENT, Progress
from relgraph.records import digest
from relgraph.semantics import shelf
from relgraph.semantics.records import Entry, NewSense, NewSynset, WordLink
from relgraph.semantics.settings import BUILT_IN_SOURCES, DEFAULT_SOURCES, FORMATS, SOURCES

# NumPy, SciPy and the driver are imported where they are used: an unchanged `run` needs none.
if TYPE_CHECKING:
    from relgraph.semantics.knowledge import KnowledgeBase
    from relgraph.store.connection import Graph


@dataclass(frozen=True)
class LexiconSummary:
    links: int
    synsets: int  # those that WordNet lacks
    senses: int
    skipped: int  # links to a word or synset that is in neither WordNet nor the file


def load_lexicon(
    graph: "Graph", home: Path, path: Path, format: str, progress: Progress = SILENT
) -> LexiconSummary:
    """Add a lexicon to the graph and the workspace. A file with a fault changes neither."""
    from relgraph.store.lexicons import write_lexicon
    from relgraph.store.wordnet import load_wordnet

    counts: Counter[type] = Counter()
    entries = _checked(path, _read_entries(path, format, progress), counts)
    with shelf.shelving(home, format, entries) as copy:
        skipped = counts.pop(type(None), 0)
        if not counts:
            problem = f"has no English {format} entry that fits WordNet 3.0; check --format"
            raise InputError(path, None, problem)
        load_wordnet(graph, progress)
        with progress.task(f"Loading {format}", counts.total()) as advance:
            write_lexicon(graph, format, shelf.read_copy(copy), advance)
    synsets, senses = counts[NewSynset], counts[NewSense]
    return LexiconSummary(counts.total() - synsets - senses, synsets, senses, skipped)


def load_gloss_links(graph: "Graph", progress: Progress = SILENT) -> int:
    """Put every gloss link into the graph, and return how many there are."""
    from relgraph.semantics.wordnet_base import gloss_links, open_wordnet_base
    from relgraph.store.lexicons import write_gloss_links
    from relgraph.store.wordnet import load_wordnet

    load_wordnet(graph, progress)
    wordnet = open_wordnet_base(progress)
    links = gloss_links(wordnet, wordnet.synsets)
    write_gloss_links(graph, links, progress)
    return sum(map(len, links.values()))


def loaded_sources(home: Path) -> list[str]:
    return [name for name in SOURCES if name in BUILT_IN_SOURCES or shelf.copies(home, name)]


def choose_sources(home: Path, names: Sequence[str] | None = None) -> tuple[str, ...]:
    """Check the sources that a user names. Without names, return the default ones."""
    loaded = loaded_sources(home)
    wanted = [name.strip().lower() for listed in names or () for name in listed.split(",")]
    for name in wanted:
        if name not in SOURCES:
            raise RelgraphError(f"No source {name!r}. Choose from: {', '.join(SOURCES)}.")
        if name not in loaded:
            raise RelgraphError(
                f"The source {name} is not loaded. Run `relgraph load lexicon F --format {name}`."
            )
    return tuple(name for name in loaded if name in (wanted or DEFAULT_SOURCES))


def open_knowledge(
    home: Path, sources: Sequence[str] | None = None, progress: Progress = SILENT
) -> "KnowledgeBase":
    """Return WordNet's words and senses, with the links of the chosen sources."""
    from relgraph.semantics.extension import extend
    from relgraph.semantics.wordnet_base import LINK_SOURCES, open_wordnet_base

    sources = choose_sources(home, sources)
    base = open_wordnet_base(progress)
    links = {name: links for name, links in base.links.items() if LINK_SOURCES[name] in sources}
    base = replace(base, links=links)
    for source in sources:
        if source not in BUILT_IN_SOURCES:
            base = extend(base, source, shelf.read_source(home, source))
    return base


def lexicon_version(home: Path) -> str:
    """Return a stamp that changes when a new lexicon is loaded."""
    return digest(*(path.name for path in shelf.copies(home)))


def verb_relations(home: Path) -> Iterator[VerbRelation]:
    for link in shelf.read_source(home, "verbocean"):
        if isinstance(link, WordLink):
            yield VerbRelation(link.start, link.kind, link.end, link.weight)


def paraphrases(home: Path) -> Iterator[Paraphrase]:
    return (entry for entry in shelf.read_source(home, "meteor") if isinstance(entry, Paraphrase))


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
        case "meteor":
            return read_meteor(path, progress)
    raise RelgraphError(f"No lexicon format {format!r}. Choose from: {', '.join(FORMATS)}.")


def _checked(path: Path, entries: Iterable[Entry | None], counts: Counter[type]) -> Iterator[Entry]:
    """Count the entries by kind, and refuse one whose text the graph's index cannot hold."""
    for entry in entries:
        counts[type(entry)] += 1
        if entry is None:
            continue
        longest = max((field for field in entry if isinstance(field, str)), key=len)
        if len(longest) > MAX_LEXICON_ENTRY_CHARS and not isinstance(entry, NewSynset):
            problem = f"{longest[:40]!r}... is over {MAX_LEXICON_ENTRY_CHARS:,} characters long"
            raise InputError(path, None, f"{problem}, the limit for a word or phrase; remove it")
        yield entry
