"""Accept, reject and correct facts."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from relgraph.api.lookup import list_facts
from relgraph.errors import NotFound, RelgraphError
from relgraph.loaders.relations import name_key
from relgraph.pipeline.fact_verdicts import keep_verdict, statements_of, take_cypher_verdicts
from relgraph.pipeline.graph_facts import refresh_graph_facts
from relgraph.pipeline.inputs.relations import loaded_relations, relation_named, relations_for
from relgraph.records import ID, THING, Argument, Fact, Relation, alternatives
from relgraph.store.graph.fact_verdicts import Judgeable, read_judgeable
from relgraph.store.graph.findings import (
    GraphFact,
    facts_with_verdict_key,
)
from relgraph.store.library import documents, fact_verdicts
from relgraph.text.prose import Prose
from relgraph.text.values import value_of
from relgraph.workspace import Workspace


def is_fact(workspace: Workspace, id: str) -> bool:
    return (
        bool(ID.fullmatch(id)) and workspace.exists and bool(read_judgeable(workspace.graph, [id]))
    )


def fact_queue(
    workspace: Workspace, relation: str | None = None, limit: int = 20
) -> list[GraphFact]:
    """Return, for each relation, up to `limit` unjudged facts. The most uncertain teach most."""
    names = [each.name for each in relations_for(workspace, relation)]
    pages = (
        list_facts(workspace, n, status="unjudged", order="uncertain", limit=limit) for n in names
    )
    return [fact for page in pages for fact in page.facts]


def judge_facts(workspace: Workspace, verdicts: Mapping[str, bool]) -> list[str]:
    """Accept or reject facts by id, all or none. Return a key for each verdict, for `undo_verdict`.

    The graph and the exports follow at once, and the next `run` learns from the verdicts.
    """
    library = workspace.library
    with workspace.writing():
        nodes = _nodes(workspace, verdicts)
        with library.transaction():
            keys = [keep_verdict(library, verdicts[n.id], _statements(workspace, n)) for n in nodes]
        refresh_graph_facts(workspace)
    return keys


def correct_fact(
    workspace: Workspace, id: str, fillers: Mapping[str, str]
) -> tuple[str, GraphFact]:
    """Give some of a fact's roles other fillers. Return the verdict's key, and the right fact.

    Where the sentence has the new words, the role moves to them. Elsewhere it keeps its place and
    takes them as its name, as suits a pronoun. "" empties an optional role.
    """
    library = workspace.library
    with workspace.writing():
        [node] = _nodes(workspace, [id])
        relation, stated = relation_named(workspace, node.relation), _statements(workspace, node)
        changes = {_role(relation, role): " ".join(text.split()) for role, text in fillers.items()}
        if emptied := [role for role in relation.roles if changes.get(role) == ""]:
            raise RelgraphError(f"The role {emptied[0]} needs a filler. Reject the fact instead.")
        shown = _as_shown(node, relation, stated)
        corrected = [_corrected(workspace, fact, relation, changes) for fact in shown]
        if corrected == shown:
            raise RelgraphError(_why_no_change(changes))
        first, second, *_ = (corrected[0].args[role].entity for role in relation.roles)
        if first == second:
            raise RelgraphError(f"{first!r} would fill both roles. Give the other role too.")
        key = keep_verdict(library, True, corrected, stated)
        refresh_graph_facts(workspace)
        right = [
            each
            for each in facts_with_verdict_key(workspace.graph, key)
            if each.verdict == "accept"
        ]
        if not right:
            undo_verdict(workspace, key)
            raise RelgraphError("Those fillers name one and the same entity. Nothing was changed.")
    return key, right[0]


def withdraw_fact_verdict(workspace: Workspace, id: str) -> None:
    """Take back all the verdicts on a fact. A corrected one becomes again what was extracted."""
    with workspace.writing():
        [node] = _nodes(workspace, [id])
        if not node.keys:
            raise RelgraphError(f"The fact {id} has no verdict. See `relgraph review --judged`.")
        _drop(workspace, node.keys)


def undo_verdict(workspace: Workspace, key: str) -> None:
    """Take back one verdict on a fact, so that any earlier one holds again."""
    with workspace.writing():
        if not fact_verdicts.find_verdict(workspace.library, key):
            raise RelgraphError("That verdict has been taken back already.")
        _drop(workspace, [key])


def _drop(workspace: Workspace, keys: list[str]) -> None:
    with workspace.library.transaction():
        for key in keys:
            fact_verdicts.drop_verdict(workspace.library, key)
    refresh_graph_facts(workspace)


def _nodes(workspace: Workspace, ids: Iterable[str]) -> list[Judgeable]:
    loaded_relations(workspace)
    take_cypher_verdicts(workspace)  # they were given earlier
    nodes = read_judgeable(workspace.graph, ids := list(ids))
    if unknown := sorted(set(ids) - {node.id for node in nodes}):
        raise NotFound(
            f"No fact has the id {unknown[0]!r}; no verdict was kept. A fact's id changes with its "
            "entities, and `relgraph explain NAME` shows today's."
        )
    return nodes


def _statements(workspace: Workspace, node: Judgeable) -> list[Fact]:
    if stated := statements_of(workspace.library, node):
        return stated
    raise RelgraphError(
        "The graph's facts are out of date. Run `relgraph extract`, then try again."
    )


def _as_shown(node: Judgeable, relation: Relation, stated: list[Fact]) -> list[Fact]:
    """The graph has a symmetric pair in a fixed order, and that is the one which a user means."""
    first, second, *_ = relation.roles
    shown = {(document, starts[0]) for document, starts in node.places}
    return [
        fact
        if (fact.document, fact.args[first].start) in shown
        else replace(fact, args=fact.args | {first: fact.args[second], second: fact.args[first]})
        for fact in stated
    ]


def _role(relation: Relation, name: str) -> str:
    for role in relation.all_roles:
        if name_key(role) == name_key(name):
            return role
    roles = ", ".join(relation.all_roles)
    raise RelgraphError(f"{relation.name} has no role {name!r}. Its roles are: {roles}.")


def _why_no_change(changes: Mapping[str, str]) -> str:
    if not changes:
        return "Name a role and its right filler."
    return "That changes nothing. A role that was empty takes only words of the fact's sentence."


def _corrected(
    workspace: Workspace, fact: Fact, relation: Relation, changes: Mapping[str, str]
) -> Fact:
    document = documents.find_document(workspace.library, fact.document)
    prose, args = document and Prose.of(document), dict(fact.args)
    for role, text in changes.items():
        old, kind = args.pop(role, None), alternatives(relation.all_roles[role])[0]
        kind = old.type if old and kind != THING and "|" in relation.all_roles[role] else kind
        if text and prose and (moved := _found_in(prose, fact, text, kind, old)):
            args[role] = moved
        elif text and old:
            args[role] = replace(
                old,
                entity=text,
                type=kind,
                value=value_of(kind, text),
                mentions=((old.start, old.end),),
            )
    return replace(fact, args={role: args[role] for role in relation.all_roles if role in args})


def _found_in(
    prose: Prose, fact: Fact, text: str, kind: str, old: Argument | None
) -> Argument | None:
    words = r"\s+".join(map(re.escape, text.split()))
    sentences = (each.start() for each in re.finditer(re.escape(fact.sentence), prose.text))
    offset = next((at for at in sentences if prose.offset(at) == fact.sentence_start), None)
    places = [
        each.span() for each in re.finditer(rf"(?<!\w){words}(?!\w)", fact.sentence, re.IGNORECASE)
    ]
    if offset is None or not places:
        return None
    near = old.start - fact.sentence_start if old else 0
    first, end = min(places, key=lambda span: abs(span[0] - near))
    span = prose.place((offset + first, offset + end))
    if old and old.entity == text and span == (old.start, old.end):
        return old
    written = prose.document.text[slice(*span)]
    return Argument(text, written, *span, (span,), kind, value_of(kind, text), (first, end))
