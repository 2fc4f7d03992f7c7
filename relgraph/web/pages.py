"""The pages that only read."""

from collections import defaultdict
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Form, HTTPException, Request
from fastapi.responses import Response

import relgraph
from relgraph.analyst.browsing import VIEWS, view_link
from relgraph.analyst.pictures import draw_relation
from relgraph.api.explain import chains_of, explain_rule
from relgraph.api.export import facts_as_text
from relgraph.api.lookup import Order, Status, fact_ids
from relgraph.api.rule_status import RuleStatus, rule_statuses
from relgraph.api.status import count_results, facts_edition
from relgraph.errors import NotFound
from relgraph.pipeline.inputs.relations import relation_named
from relgraph.store.graph.rules import RuleStanding, read_standings
from relgraph.store.library import inputs
from relgraph.store.library.documents import corpus_totals
from relgraph.web import neighbours
from relgraph.web.api import Offset, Served
from relgraph.web.rendering import page
from relgraph.web.service import Service
from relgraph.workspace import Workspace

ROWS = 30
TRIED_CHARS = 3000
MEDIA = {"csv": "text/csv", "jsonl": "application/x-ndjson"}

router = APIRouter(include_in_schema=False)


def rules_of(service: Service, workspace: Workspace, name: str) -> dict[str, RuleStatus]:
    def read() -> dict[str, RuleStatus]:
        return {r.id: r for r in rule_statuses(workspace, relation_named(workspace, name)).values()}

    return service.kept(workspace, ("statuses", name), read)


def rule_with_id(
    service: Service, workspace: Workspace, id: str
) -> tuple[RuleStatus, RuleStanding]:
    """Return a rule as it was last selected, and what the graph says of it now."""
    now = read_standings(workspace.graph, [id]).get(id)
    if not (now and (status := rules_of(service, workspace, now.relation).get(id))):
        raise NotFound("No rule has that id now. The rules may have been learned again.")
    return status, now


@router.get("/")
def home(request: Request, service: Served) -> Response:
    if not service.has_workspace:
        return try_page(request, service)
    with service.workspace() as workspace:
        relations = inputs.relations(workspace.library)
        return page(
            request,
            "home.html",
            relations=relations,
            counts=service.kept(
                workspace, "counts", partial(count_results, workspace), facts_edition(workspace)
            ),
            documents=corpus_totals(workspace.library).documents,
        )


@router.get("/search")
def search(request: Request, service: Served, q: str = "") -> Response:
    with service.workspace() as workspace:
        found = relgraph.find_entities(workspace, q, ROWS + 1) if q.strip() else []
    return page(request, "search.html", q=q, entities=found[:ROWS], has_more=len(found) > ROWS)


@router.get("/entity/{id}")
def entity(
    request: Request, service: Served, id: str, status: Status = "all", offset: Offset = 0
) -> Response:
    with service.workspace() as workspace:
        found = relgraph.get_entity(workspace, id)
        listed = relgraph.list_facts(
            workspace, entity=id, status=status, order="standing", offset=offset, limit=ROWS
        )
    near = neighbours.neighbours(id, listed.facts)
    values = {"listed": listed, "offset": offset, "rows": ROWS, "status": status}
    return page(request, "entity.html", entity=found, neighbours=near, row=neighbours.ROW, **values)


@router.get("/facts")
def facts(
    request: Request,
    service: Served,
    relation: str,
    text: str = "",
    status: Status = "stated",
    order: Order = "surest",
    offset: Offset = 0,
) -> Response:
    choice = {"text": text, "status": status, "order": order}
    with service.workspace() as workspace:
        named = relation_named(workspace, relation)
        listed = relgraph.list_facts(workspace, named.name, offset=offset, limit=ROWS, **choice)
    return page(
        request,
        "facts.html",
        relation=named,
        listed=listed,
        choice=choice,
        offset=offset,
        rows=ROWS,
    )


@router.get("/export")
def export(
    service: Served,
    format: Literal["csv", "jsonl"] = "csv",
    relation: str | None = None,
    entity: str | None = None,
    text: str = "",
    status: Status = "all",
    order: Order = "surest",
) -> Response:
    with service.workspace() as workspace:
        ids, _ = fact_ids(workspace, relation, entity=entity, text=text, status=status, order=order)
        content = facts_as_text(workspace, ids, format)
    disposition = {"Content-Disposition": f'attachment; filename="facts.{format}"'}
    return Response(content, media_type=MEDIA[format], headers=disposition)


@router.get("/fact/{id}")
def fact(request: Request, service: Served, id: str) -> Response:
    with service.workspace() as workspace:
        found = relgraph.get_fact(workspace, id)
        return page(
            request, "fact.html", fact=found, relation=relation_named(workspace, found.relation)
        )


@router.get("/document")
def document(request: Request, service: Served, id: str, at: Offset = 0) -> Response:
    with service.workspace() as workspace:
        return page(
            request, "document.html", passage=relgraph.read_passage(workspace, id, at), at=at
        )


@router.get("/rules")
def rules(
    request: Request,
    service: Served,
    relation: str,
    text: str = "",
    dropped: bool = False,
    offset: Offset = 0,
) -> Response:
    with service.workspace() as workspace:
        named = relation_named(workspace, relation)
        every = rules_of(service, workspace, named.name).values()
    found = sorted(
        (rule for rule in every if rule.selected != dropped and text.lower() in rule.rule.lower()),
        key=lambda rule: (not rule.is_specific, -rule.matches, rule.rule),
    )
    values = {"text": text, "dropped": dropped, "offset": offset, "rows": ROWS, "total": len(found)}
    return page(
        request, "rules.html", relation=named, rules=found[offset : offset + ROWS], **values
    )


@router.get("/rule/{id}")
def rule(request: Request, service: Served, id: str, offset: Offset = 0) -> Response:
    with service.workspace() as workspace:
        status, now = rule_with_id(service, workspace, id)
        chains = chains_of(workspace, [status])
        listed = relgraph.list_facts(workspace, rule=id, offset=offset, limit=ROWS)
        values = {"listed": listed, "offset": offset, "rows": ROWS, "now": now}
        return page(
            request, "rule.html", explained=explain_rule(workspace, status, chains), **values
        )


@router.get("/meaning")
def meaning(request: Request, service: Served, relation: str) -> Response:
    with service.workspace() as workspace:
        named = relation_named(workspace, relation)
        pictures = service.kept(
            workspace, ("pictures", named.name), lambda: draw_relation(workspace.graph, named.name)
        )
    return page(request, "meaning.html", relation=named, pictures=pictures)


@router.get("/browser")
def browser(request: Request, service: Served, relation: str) -> Response:
    with service.workspace() as workspace:
        named = relation_named(workspace, relation)
        views = {view: view_link(workspace.graph, named.name, view) for view in VIEWS}
        return page(
            request, "browser.html", relation=named, views=views, address=workspace.graph.address
        )


@router.get("/try")
def try_page(request: Request, service: Served) -> Response:
    return page(request, "try.html", text="", most=TRIED_CHARS, sentences=None)


@router.post("/try")
def try_text(request: Request, service: Served, text: Annotated[str, Form()] = "") -> Response:
    rules, sentences = service.rules(), defaultdict(list)
    if len(text) > TRIED_CHARS:
        raise HTTPException(413, f"This page reads up to {TRIED_CHARS:,} characters. Try a part.")
    for diagnosis in rules.diagnose(text):
        sentences[diagnosis.sentence].append(diagnosis)
    values = {"most": TRIED_CHARS, "threshold": rules.ruleset.threshold}
    return page(request, "try.html", text=text, sentences=sentences, **values)
