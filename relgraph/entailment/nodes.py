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
    judged: int = 0  # of its matches, by the teacher or a label
    is_needless: bool = False  # other rules find all that it would
    in_subgraph: bool = False  # whether one of its words has a sense there


class Judgement(NamedTuple):
    """An engine's answer about one pair."""

    probability: float
    reason: str


class Weighed(NamedTuple):
    """A rule that teaching judged, once the graph's evidence is added."""

    confidence: float
    shift: float  # the log-odds that this evidence adds to each of its matches


@dataclass(frozen=True)
class RuleGraph:
    base: str
    edges: dict[str, list[Entailment]]  # what the optimiser kept, for "taught" and for "graph"
    weighed: dict[str, Weighed]
    direct: dict[str, Judgement]  # each rule against the base, kept or not
    threshold: float
    optimizer: str | None
