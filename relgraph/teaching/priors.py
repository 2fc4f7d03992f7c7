"""What is expected of a pattern or a cue in any relation, before anything is learned."""

import re

from relgraph.rules.cues import BIAS
from relgraph.rules.pattern import is_exact

_LINKS = {1: -0.3, 2: 0.5, 3: 0.0, 4: -0.6, 5: -1.2, 6: -1.6, 7: -2.0}

# Log-odds that hold however the relation is worded. Models that read the sentence overlook them.
DOUBTS = {
    **{f"cue: path of {length} links": weight for length, weight in _LINKS.items()},
    "cue: no path": -1.5,
    "cue: path through a name": -0.3,
    "cue: path through clause": -0.4,
}
_MISTYPED = re.compile(r"cue: (\w+) for (\w+)")
_UNRESOLVED = re.compile(r"cue: .* is an unresolved '(\w+)'")


def doubt(cue: str) -> float:
    if mistyped := _MISTYPED.fullmatch(cue):
        return -0.5 if mistyped[1] == "NAME" else -1.5
    if unresolved := _UNRESOLVED.fullmatch(cue):
        return {"they": -2.0, "it": -0.5}.get(unresolved[1], 0.0)
    return DOUBTS.get(cue, 0.0)


def prior(feature: str) -> tuple[float, float]:
    """A feature's expected weight, and the standard deviation around it."""
    if feature == BIAS:
        return -3.0, 1.0
    if feature.startswith("cue: "):
        return doubt(feature), 0.5
    return 0.0, 1.2 if is_exact(feature) else 1.0
