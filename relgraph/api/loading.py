"""Load what helps learning and selection. Loading a file again replaces what it gave before."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from relgraph.loaders.aliases import read_aliases
from relgraph.loaders.corpus import source_of
from relgraph.loaders.entities import read_entities
from relgraph.loaders.labels import read_labels
from relgraph.loaders.seeds import read_seeds
from relgraph.pipeline.graph_facts import refresh_graph_facts
from relgraph.pipeline.inputs import lexicons
from relgraph.pipeline.inputs.first_start import start_with_wordnet
from relgraph.pipeline.inputs.moving import follow_move
from relgraph.pipeline.inputs.relations import loaded_relations
from relgraph.pipeline.learning import has_only_imports, is_learned
from relgraph.pipeline.settings import current_settings
from relgraph.pipeline.steps import update
from relgraph.store.graph import wordnet
from relgraph.store.library import documents, facts, inputs
from relgraph.workspace import Workspace


def load_wordnet(workspace: Workspace, *, needed: bool = False) -> bool:
    """Put WordNet into the graph, and return whether that changed it.

    With `needed`, the graph holds only the synsets that the rules' words reach, now and later.
    """
    with workspace.writing():
        load = wordnet.load_needed if needed else wordnet.load_wordnet
        is_new = not needed and start_with_wordnet(workspace)
        if changed := load(workspace.graph, workspace.progress) or is_new:
            lexicons.write_stored_lexicons(workspace.graph, workspace.home)
        return changed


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
    places = (each.document for each in aliases if each.document)
    if absent := [id for id in places if not documents.text_stamp(workspace.library, id)]:
        workspace.progress.note(
            f"{path}: {len(absent):,} aliases are for documents that are not loaded, such as "
            f"{absent[0]!r}. Give a document's id as the facts have it."
        )
    return len(aliases)


def load_entities(workspace: Workspace, path: Path | str, *, replace: bool = False) -> int:
    """Load the user's own list, and extract again if there are facts. Return its length."""
    entities = read_entities(Path(path))
    with workspace.writing():
        _keep(workspace, "entities", path, entities, replace)
        if facts.extraction(workspace.library).relations:
            update(workspace, current_settings(workspace), "extract")
    return len(entities)


def load_rules(
    workspace: Workspace, path: Path | str, format: str, names: Mapping[str, str] | None = None
) -> int:
    """Make another system's rules candidates, and return how many.

    `names` maps the file's names for relations to ours.
    """
    from relgraph.rules.importing import import_rules

    relations = loaded_relations(workspace)
    with workspace.writing():
        library, settings = workspace.library, current_settings(workspace)
        candidates = import_rules(
            Path(path), format, names or {}, relations, settings.parser, workspace.progress
        )
        follow_move(workspace, [path])
        with library.transaction():
            for relation in relations:
                if own := [each for each in candidates if each.rule.relation == relation.name]:
                    rules = inputs.Imported(tuple(relation.all_roles), own)
                    inputs.save_imported_rules(library, relation.name, source_of(path), rules)
        ready = [r for r in relations if is_learned(workspace, r) or has_only_imports(workspace, r)]
        update(workspace, settings, "rules", only=ready)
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
        follow_move(workspace, [path])
        if replace:
            for source in filter(os.path.isabs, workspace.library.all(kind, object)):
                workspace.library.drop(kind, source)
        workspace.library.put(kind, source_of(path), items)
