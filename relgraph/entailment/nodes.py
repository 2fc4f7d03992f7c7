"""The records of a relation's entailment graph."""

from dataclasses import dataclass
from typing import NamedTuple

from relgraph.entailment.chains import Entailment
from relgraph.records import Origin


@dataclass(frozen=True)
class RuleNode:
    """A candidate rule."""

    id: str
    text: str
    origin: Origin = "corpus"
    frequency: int = 0
    matches: int = 0
    confidence: float | None = None  # the teacher's
    reason: str = ""
    verdict: str | None = None  # "accept" or "reject"
    is_base: bool = False
    pattern: str | None = None


class Judgement(NamedTuple):
    """An engine's answer about one pair."""

    probability: float
    reason: str


@dataclass(frozen=True)
class RuleGraph:
    base: str
    edges: list[Entailment]  # what the optimiser kept
    taught: list[Entailment]  # from the rules that the teacher trusts to the base
    direct: dict[str, Judgement]  # each rule against the base, kept or not
    threshold: float
    optimizer: str | None
