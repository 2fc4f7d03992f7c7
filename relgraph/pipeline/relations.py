"""Load, change and remove a workspace's relations."""

from dataclasses import replace
from pathlib import Path

from relgraph.downloads import spacy_model
from relgraph.entities.statements import edge_type
from relgraph.errors import InputError, RelgraphError
from relgraph.library import facts, inputs, lessons
from relgraph.limits import MAX_RELATION_NAME_CHARS
from relgraph.loaders.relations import SLOT, find_relation, name_key, read_relations, relation_line
from relgraph.loaders.wordnet_edges import WORDNET_EDGE_TYPES
from relgraph.pipeline.graph_facts import refresh_graph_facts
from relgraph.pipeline.settings import current_settings, keep_settings
from relgraph.pipeline.verdicts import current_verdicts
from relgraph.records import Candidate, Relation, Rule
from relgraph.store import rules as store
from relgraph.store.steps import reopen_step
from relgraph.text.parse import check_types
from relgraph.workspace import Workspace

OWN_EDGE_TYPES = {
    *WORDNET_EDGE_TYPES,
    *("SENSE", "GLOSS", "RELATED", "PARAPHRASE", "CORE", "BASE", "CANDIDATE_FOR", "HAS_WORD"),
    *("USES_SENSE", "ENTAILS", "SELECTED_FOR", "HAS_SENTENCE", "ARG", "STATED_IN", "FOUND_BY"),
}


def load_relations(
    workspace: Workspace, path: Path | str, *, parser: str | None = None
) -> list[Relation]:
    """Add or change the relations in a TOML file. One that the file no longer has is removed."""
    path = Path(path)
    relations = read_relations(path)
    with workspace.writing():
        library, source = workspace.library, str(path.resolve())
        settings = current_settings(workspace).updated(parser=parser)
        before = inputs.definitions(library)
        others = [
            old.relation
            for old in before.values()
            if old.source != source and not find_relation(old.relation.name, relations)
        ]
        _check_names(path, relations, others)
        if parser:
            spacy_model(parser, workspace.progress)  # a mistyped one must not be remembered
        _check_types(path, relations, settings.parser)
        graph = workspace.own_graph
        keep_settings(workspace, settings)
        for name in sorted(before.keys() - {each.name for each in (*relations, *others)}):
            workspace.progress.note(f"Removing the relation {name}: {path} does not have it.")
            forget_relation(workspace, name)
        for relation in relations:
            old = before.get(relation.name)
            if old and repr(old.relation) != repr(relation):  # the order of the roles counts
                _carry_rules_over(workspace, old.relation, relation, source)
            else:
                library.put("relation", relation.name, inputs.Defined(relation, source))
            store.write_relation(graph, relation)
        if others:
            names = ", ".join(relation.name for relation in others)
            workspace.progress.note(
                f"The workspace also has, from other files: {names}. "
                "`relgraph forget --relation NAME` removes one."
            )
    return relations


def loaded_relations(workspace: Workspace) -> list[Relation]:
    """Return the workspace's relations, by name. It is an error to have none."""
    if workspace.exists and (relations := inputs.relations(workspace.library)):
        return relations
    raise RelgraphError(
        f"The workspace {workspace.home} has no relations. Run `relgraph load relations FILE`, "
        "or `relgraph run CORPUS --relations FILE`."
    )


def relation_named(workspace: Workspace, name: str) -> Relation:
    relations = loaded_relations(workspace)
    if relation := find_relation(name, relations):
        return relation
    names = ", ".join(relation.name for relation in relations)
    raise RelgraphError(f"Unknown relation {name!r}. The relations are: {names}.")


def relations_for(workspace: Workspace, name: str | None) -> list[Relation]:
    """Return the named relation, or all of them."""
    return [relation_named(workspace, name)] if name else loaded_relations(workspace)


def forget_relation(workspace: Workspace, name: str) -> None:
    """Remove a relation with its rules and facts. Its verdicts return if it is loaded again."""
    name = relation_named(workspace, name).name
    with workspace.writing():
        library, graph = workspace.library, workspace.own_graph
        store.delete_relation(graph, name)
        with library.transaction():
            library.drop("relation", name)
            lessons.delete_lesson(library, name)
            facts.delete_facts(library, name)
        refresh_graph_facts(workspace)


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


def _check_types(path: Path, relations: list[Relation], parser: str) -> None:
    for relation in relations:
        try:
            check_types([relation], parser)
        except RelgraphError as error:
            raise InputError(path, relation_line(path, relation.name), str(error)) from error


def _carry_rules_over(workspace: Workspace, old: Relation, new: Relation, source: str) -> None:
    """Store a changed relation, with the user's verdicts and imported rules where they still fit.

    A pattern numbers its slots, so a rule outlasts the renaming of a role but not its moving.
    """
    library, graph = workspace.library, workspace.own_graph
    renamed = {
        before: now
        for before, now in zip(old.all_roles, new.all_roles, strict=False)
        if name_key(before) == name_key(now)
        or (before not in new.all_roles and now not in old.all_roles)
    }

    def retold(rule: Rule) -> Rule | None:
        if not set(SLOT.findall(rule.text)) <= renamed.keys():
            return None
        return replace(rule, text=SLOT.sub(lambda slot: f"{{{renamed[slot[1]]}}}", rule.text))

    judged = current_verdicts(workspace, old.name)
    verdicts = {fits: accept for rule, accept in judged.items() if (fits := retold(rule))}
    lost = len(judged) - len(verdicts)
    reopen_step(graph, old.name, "rules")
    with library.transaction():
        for name, candidates in inputs.imported_rules(library, old.name).items():
            kept: list[Candidate] = [
                replace(each, rule=fits) for each in candidates if (fits := retold(each.rule))
            ]
            inputs.save_imported_rules(library, old.name, name, kept)
            lost += len(candidates) - len(kept)
        inputs.save_verdicts(library, old.name, verdicts)
        library.put("relation", new.name, inputs.Defined(new, source))
    if lost:
        workspace.progress.note(
            f"{new.name}: its roles moved, so {lost:,} verdicts and imported rules no longer fit "
            "and were dropped. Give them again."
        )
