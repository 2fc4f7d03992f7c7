"""Turn groups of rules into relations that a person would recognise, with names and roles."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace

from relgraph.discovery.grouping import Group
from relgraph.errors import RelgraphError
from relgraph.records import Example, Relation
from relgraph.rules.typed import rules_from_text
from relgraph.rules.wording import pattern_text

MOST_RELATIONS = 30

_MOST_ALIKE = 5  # with the same two types: every verb has dates and places
_MOST_SENTENCES = 3  # of `says`, and as many examples
_ROLE_OF_LABEL = {"WORK": "work", "PRODUCT": "product", "EVENT": "event", "MONEY": "amount"}
_IDLE_WORDS = ("is", "was", "a", "an", "the")


@dataclass(frozen=True)
class Draft:
    relation: Relation
    count: int  # the sentences that its rules matched, in the text that was read
    examples: tuple[Example, ...]


def draft_relations(groups: Iterable[Group], parser: str, reserved: Container[str]) -> list[Draft]:
    """Take the largest groups, but only a few with the same types while others are left.

    No relation gets a name that, in capitals, is `reserved`.
    """
    seen: Counter[frozenset[str]] = Counter()
    ranked = []
    for group in groups:
        types = frozenset(group.rules[0].types)
        ranked.append((seen[types] // _MOST_ALIKE, group))
        seen[types] += 1
    drafts: dict[str, Draft] = {}
    for _, group in sorted(ranked, key=lambda entry: entry[0]):
        draft = _draft(group, parser)
        names = _names(draft.relation) if draft else ()
        free = (name for name in names if name not in drafts and name.upper() not in reserved)
        if draft and (name := next(free, None)):
            drafts[name] = replace(draft, relation=replace(draft.relation, name=name))
        if len(drafts) == MOST_RELATIONS:
            break
    return sorted(drafts.values(), key=lambda draft: -draft.count)


def _draft(group: Group, parser: str) -> Draft | None:
    roles = _roles(group)
    relation = Relation("", roles, symmetric=group.is_symmetric)
    texts = (pattern_text(rule.pattern, relation) for rule in group.rules[:_MOST_SENTENCES])
    says = tuple(text for text in dict.fromkeys(texts) if _is_usable(relation, text, parser))
    if not says:
        return None
    shortest = sorted(group.uses, key=lambda use: len(use.example.sentence))
    distinct = {use.names: use.example for use in reversed(shortest)}.values()
    examples = tuple(
        replace(example, spans=dict(zip(roles, example.spans.values(), strict=True)))
        for example in sorted(distinct, key=lambda each: len(each.sentence))[:_MOST_SENTENCES]
    )
    return Draft(replace(relation, says=says), group.count, examples)


def _is_usable(relation: Relation, text: str, parser: str) -> bool:
    try:
        return bool(rules_from_text(relation, text, parser))
    except RelgraphError:
        return False


def _roles(group: Group) -> dict[str, str]:
    types = group.rules[0].types
    names = []
    for slot, kind in enumerate(types):
        ((label, _),) = Counter(use.labels[slot] for use in group.uses).most_common(1)
        names.append(_ROLE_OF_LABEL.get(label, "thing" if kind == "ANY" else kind.lower()))
    first, second = names
    return {first: types[0], f"other_{second}" if first == second else second: types[1]}


def _names(relation: Relation) -> Iterator[str]:
    """Yield "born_in", and then names that tell it from another such relation."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"\{\w+\}", "", relation.says[0]))
    name = "_".join(word for word in words if word not in _IDLE_WORDS)
    first, second = (role.removeprefix("other_") for role in relation.roles)
    yield from (name, f"{name}_{second}", f"{first}_{name}_{second}")
