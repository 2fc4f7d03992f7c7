"""The HTTP API. FastAPI writes its description from these functions."""

from contextlib import suppress
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, HTTPException, Query, Request
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict, Field

import relgraph
from relgraph.api.lookup import Order, Status
from relgraph.api.review import note_rule_verdict
from relgraph.errors import NotFound
from relgraph.limits import MAX_REQUEST_CHARS
from relgraph.outputs.facts import fact_to_json
from relgraph.store.graph.entities import GraphEntity
from relgraph.store.graph.findings import GraphFact
from relgraph.web.service import Service

MOST_ROWS = 1000
LARGEST_OFFSET = 10**9

# The guard checks the token. This only tells the description of it.
router = APIRouter(prefix="/api", dependencies=[Depends(HTTPBearer(auto_error=False))])


async def _service(request: Request) -> Service:
    return request.app.state.service


Served = Annotated[Service, Depends(_service)]
Offset = Annotated[int, Query(ge=0, le=LARGEST_OFFSET)]
Limit = Annotated[int, Query(ge=1, le=MOST_ROWS)]


class Text(BaseModel):
    text: str = Field(description=f"At most {MAX_REQUEST_CHARS:,} characters.")
    id: str = Field("", description="It becomes each fact's `document`.")
    metadata: dict[str, Any] = Field({}, description='A `date` resolves "yesterday".')


class Extracted(BaseModel):
    facts: list[dict[str, Any]] = Field(description="Each as a line of a facts file.")


class Facts(BaseModel):
    facts: list[GraphFact]
    total: int


class Entities(BaseModel):
    entities: list[GraphEntity]


class FactVerdict(BaseModel):
    model_config = ConfigDict(extra="forbid")
    fact: str = Field(description="The fact's id.")
    verdict: Literal["accept", "reject", "withdraw"]


class Correction(BaseModel):
    model_config = ConfigDict(extra="forbid")
    fact: str
    fillers: dict[str, str] = Field(description="The right filler, by role.")


class RuleVerdict(BaseModel):
    model_config = ConfigDict(extra="forbid")
    relation: str
    rule: str = Field(description="The rule's text.")
    verdict: Literal["accept", "reject", "withdraw"]


class Judged(BaseModel):
    fact: GraphFact | None = Field(None, description="The fact as it now is, if it is still there.")


def checked_text(text: str) -> str:
    if len(text) > MAX_REQUEST_CHARS:
        problem = f"The text is over the limit of {MAX_REQUEST_CHARS:,} characters."
        raise HTTPException(413, f"{problem} Split it, or use `relgraph extract`.")
    return text


@router.post("/extract")
def extract(given: Text, service: Served) -> Extracted:
    """Find the facts in a text. Nothing is stored."""
    facts = service.rules().extract(checked_text(given.text), given.id, given.metadata)
    return Extracted(facts=list(map(fact_to_json, facts)))


@router.get("/facts")
def facts(
    service: Served,
    relation: str | None = None,
    entity: Annotated[str | None, Query(description="An entity's id.")] = None,
    rule: Annotated[str | None, Query(description="A rule's id.")] = None,
    text: Annotated[str, Query(description="Words of the entities' names.")] = "",
    status: Status = "all",
    order: Order = "surest",
    offset: Offset = 0,
    limit: Limit = 50,
) -> Facts:
    """List facts, each with its first sentences. The status `all` leaves out the rejected."""
    choice = {"entity": entity, "rule": rule, "text": text, "status": status, "order": order}
    with service.workspace() as workspace:
        page = relgraph.list_facts(workspace, relation, offset=offset, limit=limit, **choice)
    return Facts(**page._asdict())


@router.get("/facts/{id}")
def fact(id: str, service: Served) -> GraphFact:
    """One fact, with up to 200 places where it is stated."""
    with service.workspace() as workspace:
        return relgraph.get_fact(workspace, id)


@router.get("/entities")
def entities(service: Served, text: str = "", limit: Limit = 25) -> Entities:
    """Find entities by words of their names, or by an id of your own list."""
    with service.workspace() as workspace:
        return Entities(entities=relgraph.find_entities(workspace, text, limit))


@router.get("/entities/{id}")
def entity(id: str, service: Served) -> GraphEntity:
    """One entity. `/api/facts?entity=ID` has its facts."""
    with service.workspace() as workspace:
        return relgraph.get_entity(workspace, id)


@router.get("/verdicts")
def verdicts(service: Served, offset: Offset = 0, limit: Limit = 50) -> Facts:
    """List the facts that have a verdict."""
    return facts(service, status="judged", offset=offset, limit=limit)


@router.post("/verdicts")
def judge(given: FactVerdict | Correction | RuleVerdict, service: Served) -> Judged:
    """Judge or correct a fact, which takes effect at once; or judge a rule, which does soon."""
    with service.workspace() as workspace:
        if isinstance(given, Correction):
            return Judged(fact=relgraph.correct_fact(workspace, given.fact, given.fillers)[1])
        accept = None if given.verdict == "withdraw" else given.verdict == "accept"
        if isinstance(given, RuleVerdict):
            note_rule_verdict(workspace, given.relation, given.rule, accept)
            service.apply_soon()
            return Judged(fact=None)
        if accept is None:
            relgraph.withdraw_fact_verdict(workspace, given.fact)
        else:
            relgraph.judge_facts(workspace, {given.fact: accept})
        with suppress(NotFound):  # it was only a correction
            return Judged(fact=relgraph.get_fact(workspace, given.fact))
        return Judged(fact=None)
