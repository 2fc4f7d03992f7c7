"""Choose the facts whose verdicts would teach most."""

from collections import defaultdict
from collections.abc import Sequence

_SETTLES = 0.6  # the share of the doubt about a rule that one verdict leaves


def telling_facts(facts: Sequence[tuple[str, float, list[str]]], count: int) -> list[str]:
    """Each fact is its id, its confidence and its rules. A rule is worth its facts' doubt.

    >>> telling_facts([("a", 0.5, ["x"]), ("b", 0.5, ["y"]), ("c", 0.4, ["y"]), ("d", 1, ["z"])], 2)
    ['b', 'c']
    """
    doubts = {id: confidence * (1 - confidence) for id, confidence, _ in facts}
    rules = {id: its for id, _, its in facts}
    stakes: dict[str, float] = defaultdict(float)
    for id, its in rules.items():
        for rule in its:
            stakes[rule] += doubts[id] / len(its)
    chosen = []
    for _ in range(min(count, len(facts))):
        best = max(doubts, key=lambda id: doubts[id] * sum(stakes[rule] for rule in rules[id]))
        chosen.append(best)
        del doubts[best]
        for rule in rules[best]:
            stakes[rule] *= _SETTLES
    return chosen
