"""The review queue, and the forms that give verdicts and take them back."""

import re
import secrets
from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal, NamedTuple

from fastapi import APIRouter, Depends, Form, Request
from fastapi.responses import RedirectResponse, Response
from starlette.datastructures import URL, FormData

import relgraph
from relgraph.api.duplicates import Duplicate, not_kept_apart
from relgraph.api.review import in_review_order, note_rule_verdict
from relgraph.errors import NotFound
from relgraph.loaders.verdicts import verdict_meaning
from relgraph.pipeline.inputs.relations import loaded_relations, relation_named
from relgraph.store.graph.findings import GraphFact
from relgraph.store.graph.rules import read_standings
from relgraph.web.api import Offset, Served
from relgraph.web.pages import rule_with_id, rules_of
from relgraph.web.rendering import link, page
from relgraph.web.service import Service
from relgraph.workspace import Workspace

QUEUE = 200
OWN_PAGE = re.compile(r"/(?:[a-z][!-~]*)?")
REMEMBERED = 1000  # verdicts that can be undone

router = APIRouter(include_in_schema=False)
Field = Annotated[str, Form()]
Choice = Annotated[Literal["accept", "reject", "withdraw"], Form()]


class Done(NamedTuple):
    """A verdict of this sitting, and how to take it back."""

    key: str
    message: str
    undo: Callable[[Workspace], object] | None
    back: str  # the page on which it was given


class History(OrderedDict[str | None, Done]):
    def add(self, message: str, undo: Callable[[Workspace], object] | None, back: str) -> str:
        key = secrets.token_hex(8)
        self[key] = Done(key, message, undo, back)
        if len(self) > REMEMBERED:
            self.popitem(last=False)
        return key


@router.get("/review")
def review(
    request: Request,
    service: Served,
    relation: str | None = None,
    kind: Literal["facts", "rules", "names"] = "facts",
    skip: Offset = 0,
) -> Response:
    with service.workspace() as workspace:
        relations = loaded_relations(workspace)
        named = relation_named(workspace, relation) if relation else relations[0]
        now = None
        if kind == "facts":
            queue = relgraph.fact_queue(workspace, named.name, min(skip + 1, QUEUE))
        elif kind == "names":
            queue = _duplicates(service, workspace)
        else:
            every = rules_of(service, workspace, named.name).values()
            rules = service.kept(
                workspace, ("queue", named.name), lambda: in_review_order(every)[:QUEUE]
            )
            standings = read_standings(workspace.graph, [rule.id for rule in rules])
            queue = [r for r in rules if r.id in standings and not standings[r.id].verdict]
            now = standings[queue[skip].id] if skip < len(queue) else None
    values = {"relations": relations, "relation": named, "kind": kind, "skip": skip, "now": now}
    return page(request, "review.html", item=queue[skip] if skip < len(queue) else None, **values)


@router.post("/judge/fact")
def judge_fact(
    request: Request, service: Served, id: Field, verdict: Choice, back: Field = "/"
) -> Response:
    with service.workspace() as workspace:
        fact = relgraph.get_fact(workspace, id, 1)
        if verdict == "withdraw":
            relgraph.withdraw_fact_verdict(workspace, id)
            try:
                relgraph.get_fact(workspace, id, 1)
            except NotFound:  # it was only a correction
                back = link("/facts", relation=fact.relation)
            return _return(request, back, f"Took back the verdict on {_title(fact)}.", None)
        [key] = relgraph.judge_facts(workspace, {id: verdict == "accept"})
    effect = (
        "It stays, whatever is learned later"
        if verdict == "accept"
        else "It has left the graph's edges and all exports"
    )
    message = f"{verdict.capitalize()}ed {_title(fact)}. {effect}."
    return _return(request, back, message, partial(relgraph.undo_verdict, key=key))


async def _form(request: Request) -> FormData:
    return await request.form()


@router.post("/correct")
def correct(
    request: Request, service: Served, form: Annotated[FormData, Depends(_form)]
) -> Response:
    id = str(form.get("id", ""))
    with service.workspace() as workspace:
        fact = relgraph.get_fact(workspace, id, 1)
        shown = fact.entities | fact.evidence[0].further
        given = {name[5:]: str(text).strip() for name, text in form.items() if name[:5] == "role:"}
        changes = {role: text for role, text in given.items() if text != shown.get(role, "")}
        key, right = relgraph.correct_fact(workspace, id, changes)
    undo = partial(relgraph.undo_verdict, key=key)
    return _return(
        request, f"/fact/{right.id}", f"Corrected to {_title(right)}.", undo, f"/fact/{fact.id}"
    )


@router.post("/judge/rule")
def judge_rule(
    request: Request, service: Served, id: Field, verdict: Choice, back: Field = "/"
) -> Response:
    with service.workspace() as workspace:
        rule, now = rule_with_id(service, workspace, id)

        def give(accept: bool | None, workspace: Workspace) -> None:
            note_rule_verdict(workspace, rule.relation, rule.rule, accept)
            service.apply_soon()

        give(verdict_meaning(verdict), workspace)
    said = "Took back the verdict on" if verdict == "withdraw" else f"{verdict.capitalize()}ed"
    return _return(
        request,
        back,
        f"{said} the rule “{rule.rule}”.",
        partial(give, verdict_meaning(now.verdict)),
    )


@router.post("/judge/names")
def judge_names(
    request: Request, service: Served, id: Field, verdict: Choice, back: Field = "/"
) -> Response:
    with service.workspace() as workspace:
        if not (pair := next((p for p in _duplicates(service, workspace) if p.id == id), None)):
            raise NotFound("Those two are no longer offered. They may have been joined already.")
        relgraph.judge_duplicates(workspace, [(pair, verdict == "accept")])
    names = f"{pair.other.name} and {pair.entity.name}"
    message = f"Joined {names}." if verdict == "accept" else f"Kept {names} apart."
    return _return(
        request, back, message, partial(relgraph.judge_duplicates, verdicts=[(pair, None)])
    )


@router.get("/applying")
def applying(service: Served) -> dict[str, object]:
    return {"busy": service.is_applying, "outcome": service.outcome}


@router.post("/undo")
def undo(request: Request, service: Served, key: Field) -> Response:
    history = request.app.state.history
    if not ((done := history.get(key)) and done.undo):
        raise NotFound("That has been undone already, or the server has restarted since.")
    with service.workspace() as workspace:
        done.undo(workspace)
    del history[key]
    return _return(
        request, done.back, f"Undone: {done.message.partition('. It ')[0].rstrip('.')}.", None
    )


def _duplicates(service: Service, workspace: Workspace) -> list[Duplicate]:
    find = partial(relgraph.likely_duplicates, workspace, QUEUE)
    return not_kept_apart(workspace, service.kept(workspace, "duplicates", find))


def _title(fact: GraphFact) -> str:
    return f"{fact.relation}: {' → '.join(fact.entities.values())}"


def _return(
    request: Request,
    to: str,
    message: str,
    undo: Callable[[Workspace], object] | None,
    back: str | None = None,
) -> Response:
    """Go to a page of ours, which says what was done."""
    to = to if OWN_PAGE.fullmatch(to) else "/"
    key = request.app.state.history.add(message, undo, back or to)
    return RedirectResponse(str(URL(to).include_query_params(undo=key)), 303)
