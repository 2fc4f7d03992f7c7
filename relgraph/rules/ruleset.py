"""Selected rules: all that extraction needs."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from relgraph.records import ListedEntity, Relation, Rule

# Confidence is calibrated, so F1 is best with a threshold of about half of itself.
DEFAULT_THRESHOLD = 0.3
BELIEVED = 0.5  # a match that is likelier true than not

SAID_CONFIDENCE = 0.95  # of a rule that says all that a sentence of `says` does

# From this share of true matches, a rule's own evidence speaks for selecting it.
MIN_RULE_CONFIDENCE = 0.25


@dataclass(frozen=True)
class Selection:
    relation: Relation
    rules: dict[Rule, float]  # with the confidence of each
    weights: dict[str, float] = field(default_factory=dict)  # log-odds of patterns and cues
    rejected: tuple[str, ...] = ()  # patterns
    accepted: tuple[str, ...] = ()
    screen: float | None = None  # the score from which a sentence is read accurately, if learned


@dataclass(frozen=True)
class RuleSet:
    selections: tuple[Selection, ...]
    parser: str
    threshold: float = DEFAULT_THRESHOLD
    method: str = "taught"
    listed: tuple[ListedEntity, ...] = ()  # the user's own, which no rule file holds


def shifted_weights(weights: dict[str, float], shifts: Mapping[str, float]) -> dict[str, float]:
    """Add to some patterns' weights. A rule that has none stands on its confidence instead."""
    return weights | {key: round(weights[key] + shifts[key], 3) for key in shifts if key in weights}
