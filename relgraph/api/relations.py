"""Load, change and remove a workspace's relations."""

from functools import partial
from itertools import product
from pathlib import Path

from relgraph.errors import InputError
from relgraph.extraction.entities.statements import edge_type
from relgraph.limits import MAX_RELATION_NAME_CHARS
from relgraph.loaders.corpus import source_of
from relgraph.loaders.relations import find_relation, read_relations, relation_line
from relgraph.pipeline.inputs.first_start import start_with_wordnet
from relgraph.pipeline.inputs.moving import follow_move
from relgraph.pipeline.inputs.redefining import define_relation, drop_relation
from relgraph.pipeline.inputs.relations import relation_named
from relgraph.pipeline.settings import Settings, current_settings, keep_settings
from relgraph.records import Relation
from relgraph.resources.wordnet_edges import WORDNET_EDGE_TYPES
from relgraph.rules.role_types import define_type
from relgraph.store.graph import annotations
from relgraph.store.graph import rules as store
from relgraph.store.library import inputs
from relgraph.text.parsing.parsers import fetch_parser
from relgraph.workspace import Workspace

OWN_EDGE_TYPES = {
    *WORDNET_EDGE_TYPES,
    *annotations.OWN_EDGE_TYPES,
    *("GLOSS", "RELATED", "PARAPHRASE", annotations.NOTE_EDGE_TYPE),
}


def load_relations(
    workspace: Workspace, path: Path | str, *, parser: str | None = None
) -> list[Relation]:
    """Add or change the relations in a TOML file. One that the file no longer has is removed."""
    path = Path(path)
    known = current_settings(workspace) if workspace.exists else Settings()
    tagger = known.updated(parser=parser).parser
    relations = read_relations(path, partial(define_type, parser=tagger))
    with workspace.writing():
        follow_move(workspace, [path])
        library, source = workspace.library, source_of(path)
        settings = current_settings(workspace).updated(parser=parser)
        before = inputs.definitions(library)
        others = [
            old.relation
            for old in before.values()
            if old.source != source and not find_relation(old.relation.name, relations)
        ]
        _check_names(path, relations, others)
        _check_types(path, relations, others)
        if parser:
            fetch_parser(
                settings.parser, workspace.progress
            )  # a mistyped one must not be remembered
        start_with_wordnet(workspace)
        graph = workspace.own_graph
        keep_settings(workspace, settings)
        for name in sorted(before.keys() - {each.name for each in (*relations, *others)}):
            workspace.progress.note(
                f"Removing the relation {name}: {path} does not have it. "
                "Your verdicts and notes are kept, and return if it does."
            )
            drop_relation(workspace, before[name].relation)
        for relation in relations:
            define_relation(workspace, relation, source)
            store.write_relation(graph, relation)
        if others:
            names = ", ".join(relation.name for relation in others)
            workspace.progress.note(
                f"The workspace also has, from other files: {names}. "
                "`relgraph forget --relation NAME` removes one."
            )
    return relations


def forget_relation(workspace: Workspace, name: str) -> None:
    """Remove a relation with its rules and facts. Verdicts and notes return if it does."""
    relation = relation_named(workspace, name)
    with workspace.writing():
        drop_relation(workspace, relation)


def _check_names(path: Path, relations: list[Relation], others: list[Relation]) -> None:
    taken = {edge_type(relation.name): relation.name for relation in others}
    for relation in relations:
        kind = edge_type(relation.name)
        if len(relation.name) > MAX_RELATION_NAME_CHARS:
            problem = f"has a name of over {MAX_RELATION_NAME_CHARS} characters"
        elif kind in OWN_EDGE_TYPES:
            problem = f"would make {kind} edges, which is one of the graph's own edge types"
        elif taken.setdefault(kind, relation.name) != relation.name:
            problem = f"would make {kind} edges, as {taken[kind]!r} does"
        else:
            continue
        problem = f"relation {relation.name[:MAX_RELATION_NAME_CHARS]!r} {problem}; rename it"
        raise InputError(path, relation_line(path, relation.name), problem)


def _check_types(path: Path, relations: list[Relation], others: list[Relation]) -> None:
    """A workspace has one meaning for a type's name."""
    for relation, other in product(relations, others):
        for name in sorted(relation.types.keys() & other.types.keys()):
            if relation.types[name] != other.types[name]:
                problem = (
                    f"the type {name} differs from that of {other.name!r}, which is from another "
                    "file; rename it, or put the two relations in one file"
                )
                raise InputError(path, relation_line(path, relation.name), problem)
