"""The knowledge base that WordNet makes with a workspace's lexicons."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from relgraph.errors import RelgraphError, check_choice
from relgraph.loaders.meteor import Paraphrase
from relgraph.loaders.verbocean import VerbRelation
from relgraph.progress import SILENT, Progress
from relgraph.records import digest
from relgraph.semantics import lexicon_files
from relgraph.semantics.defaults import BUILT_IN_SOURCES, DEFAULT_SOURCES, SOURCES
from relgraph.semantics.records import WordLink

# NumPy and SciPy are imported where they are used: an unchanged `run` needs neither.
if TYPE_CHECKING:
    from relgraph.semantics.knowledge import KnowledgeBase


def loaded_sources(home: Path) -> list[str]:
    return [
        name for name in SOURCES if name in BUILT_IN_SOURCES or lexicon_files.copies(home, name)
    ]


def choose_sources(home: Path, names: Sequence[str] | None = None) -> tuple[str, ...]:
    """Check the sources that a user names. Without names, return the default ones."""
    loaded = loaded_sources(home)
    wanted = [name.strip().lower() for listed in names or () for name in listed.split(",")]
    for name in wanted:
        check_choice("source", name, SOURCES)
        if name not in loaded:
            raise RelgraphError(
                f"The source {name} is not loaded. Run `relgraph load lexicon F --format {name}`."
            )
    return tuple(name for name in loaded if name in (wanted or DEFAULT_SOURCES))


def open_knowledge(
    home: Path, sources: Sequence[str] | None = None, progress: Progress = SILENT
) -> KnowledgeBase:
    """Return WordNet's words and senses, with the links of the chosen sources."""
    from relgraph.semantics.extension import extend
    from relgraph.semantics.wordnet_base import LINK_SOURCES, open_wordnet_base

    sources = choose_sources(home, sources)
    base = open_wordnet_base(progress)
    links = {name: links for name, links in base.links.items() if LINK_SOURCES[name] in sources}
    base = replace(base, links=links)
    for source in sources:
        if source not in BUILT_IN_SOURCES:
            base = extend(base, source, lexicon_files.read_source(home, source))
    return base


def lexicon_version(home: Path) -> str:
    """Return a stamp that changes when a new lexicon is loaded."""
    return digest(*(path.name for path in lexicon_files.copies(home)))


def verb_relations(home: Path) -> Iterator[VerbRelation]:
    for link in lexicon_files.read_source(home, "verbocean"):
        if isinstance(link, WordLink):
            yield VerbRelation(link.start, link.kind, link.end, link.weight)


def paraphrases(home: Path) -> Iterator[Paraphrase]:
    return (
        entry
        for entry in lexicon_files.read_source(home, "meteor")
        if isinstance(entry, Paraphrase)
    )
