"""Load what helps learning and selection. Loading a file again replaces what it gave before."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from relgraph.library import documents, inputs
from relgraph.loaders.aliases import read_aliases
from relgraph.loaders.labels import read_labels
from relgraph.loaders.seeds import read_seeds
from relgraph.pipeline import lexicons
from relgraph.pipeline.graph_facts import refresh_graph_facts
from relgraph.pipeline.relations import loaded_relations
from relgraph.pipeline.rules import refresh_rules
from relgraph.pipeline.settings import current_settings
from relgraph.store import wordnet
from relgraph.workspace import Workspace


def load_wordnet(workspace: Workspace) -> bool:
    """Put WordNet into the graph, and return whether it was missing."""
    with workspace.writing():
        return wordnet.load_wordnet(workspace.graph, workspace.progress)


def load_seeds(workspace: Workspace, path: Path | str, *, replace: bool = False) -> int:
    """Load known facts and return how many. `replace` drops those of other files."""
    seeds = read_seeds(Path(path), loaded_relations(workspace), workspace.progress)
    _keep(workspace, "seeds", path, seeds, replace)
    return len(seeds)


def load_labels(workspace: Workspace, path: Path | str, *, replace: bool = False) -> int:
    """Load labelled documents and return how many. `replace` drops those of other files."""
    labels = read_labels(Path(path), loaded_relations(workspace), workspace.progress)
    _keep(workspace, "labels", path, labels, replace)
    library = workspace.library
    if absent := [each.id for each in labels if not documents.find_document(library, each.id)]:
        workspace.progress.note(
            f"{path}: {len(absent):,} of {len(labels):,} labelled documents are not in the "
            f"corpus, such as {absent[0]!r}. Their labels count once they are loaded."
        )
    return len(labels)


def load_aliases(workspace: Workspace, path: Path | str, *, replace: bool = False) -> int:
    """Load names for entities and apply them to the graph. `replace` drops those of other files."""
    aliases = read_aliases(Path(path))
    with workspace.writing():
        _keep(workspace, "aliases", path, aliases, replace)
        refresh_graph_facts(workspace)
    return len(aliases)


def load_rules(
    workspace: Workspace, path: Path | str, format: str, names: Mapping[str, str] | None = None
) -> int:
    """Make another system's rules candidates, and return how many.

    `names` maps the file's names for relations to ours.
    """
    from relgraph.loaders.imported import import_rules

    relations = loaded_relations(workspace)
    with workspace.writing():
        library, settings = workspace.library, current_settings(workspace)
        candidates = import_rules(
            Path(path), format, names or {}, relations, settings.parser, workspace.progress
        )
        with library.transaction():
            for name in {candidate.rule.relation for candidate in candidates}:
                own = [candidate for candidate in candidates if candidate.rule.relation == name]
                inputs.save_imported_rules(library, name, str(Path(path).resolve()), own)
        refresh_rules(workspace, settings, may_learn=False)
    return len(candidates)


def load_lexicon(workspace: Workspace, path: Path | str, format: str) -> lexicons.LexiconSummary:
    """Add a lexicon's links to the knowledge base that `subgraph` and `entail` use."""
    with workspace.writing():
        return lexicons.load_lexicon(
            workspace.own_graph, workspace.home, Path(path), format, workspace.progress
        )


def load_glosses(workspace: Workspace) -> int:
    """Put all of WordNet's gloss links into the graph, for browsing, and return how many."""
    with workspace.writing():
        return lexicons.load_gloss_links(workspace.graph, workspace.progress)


def _keep(
    workspace: Workspace, kind: str, path: Path | str, items: Sequence[object], replace: bool
) -> None:
    with workspace.writing(), workspace.library.transaction():
        if replace:
            workspace.library.drop(kind)
        workspace.library.put(kind, str(Path(path).resolve()), items)
