"""Carry a rule from one definition of its relation to another."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from relgraph.loaders.relations import SLOT, name_key
from relgraph.records import Relation, Rule, text_key
from relgraph.rules.pattern import canonical, parse_pattern


def renumbered(rule: Rule, roles: Sequence[str], relation: Relation) -> Rule | None:
    """Return a rule whose slots are numbered by `roles` as one of `relation`, if it fits.

    >>> bought = Rule("r", "{0} <subj buy.v >obj {1}", "{buyer} bought {target}", ())
    >>> turned = Relation("r", {"target": "ORG", "buyer": "ORG"})
    >>> renumbered(bought, ["buyer", "target"], turned).pattern
    '{0} <obj buy.v >subj {1}'
    """
    slots, pattern = list(relation.all_roles), parse_pattern(rule.pattern)
    named = {slot: roles[slot] for slot in pattern.slots}
    if not set(relation.roles) <= set(named.values()) <= set(slots):
        return None
    numbers = {old: slots.index(role) for old, role in named.items()}
    if not pattern.row and {numbers[0], numbers[1]} != {0, 1}:
        return None  # a pattern's main path joins the first two roles
    pattern = pattern.renumbered(numbers)
    return replace(rule, pattern=str(canonical(pattern) if relation.symmetric else pattern))


def reworded(rule: Rule, names: Mapping[str, str]) -> Rule:
    """Return a rule with new names for some of its roles."""
    text = SLOT.sub(lambda slot: f"{{{names.get(slot[1], slot[1])}}}", rule.text)
    return replace(rule, text=text)


def renamed_roles(old: Relation, new: Relation) -> dict[str, str]:
    """Return the new name of each role that has only been renamed. A doubtful one is left out."""
    gone = [role for role in old.all_roles if role not in new.all_roles]
    come = [role for role in new.all_roles if role not in old.all_roles]
    guesses = [
        *((a, b) for a in gone for b in come if name_key(a) == name_key(b)),
        *_by_sentence(old, new),
        *_by_place(old, new, gone, come),
    ]
    names: dict[str, str] = {}
    for before, now in guesses:
        if before in gone and now in come and now not in names.values():
            names.setdefault(before, now)
    return names


def _by_sentence(old: Relation, new: Relation) -> list[tuple[str, str]]:
    """The roles that stand in the same places of the same sentence."""
    return [
        pair
        for before in old.says
        for now in new.says
        if text_key(SLOT.sub("{}", before)) == text_key(SLOT.sub("{}", now))
        for pair in zip(SLOT.findall(before), SLOT.findall(now), strict=True)
    ]


def _by_place(
    old: Relation, new: Relation, gone: list[str], come: list[str]
) -> list[tuple[str, str]]:
    """The roles that take one another's place in the definition, unless `says` has them turned."""
    pairs = []
    for before, now in ((old.roles, new.roles), (old.optional, new.optional)):
        left, right = [r for r in before if r in gone], [r for r in now if r in come]
        if len(left) == len(right):
            pairs += [
                (a, b)
                for a, b in zip(left, right, strict=True)
                if before[a] == now[b] or "ANY" in (before[a], now[b])
            ]
    return [] if _is_turned(old, new, dict(pairs)) else pairs


def _is_turned(old: Relation, new: Relation, names: Mapping[str, str]) -> bool:
    if not old.says or not new.says or new.symmetric:
        return False
    expected = [names[role] for role in SLOT.findall(old.says[0]) if role in names]
    found = [role for role in SLOT.findall(new.says[0]) if role in expected]
    return [role for role in expected if role in found] != found
