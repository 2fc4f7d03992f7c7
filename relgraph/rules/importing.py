"""Other systems' rules, and exported ones, as candidates for the user's relations."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from relgraph.errors import InputError, RelgraphError, check_choice
from relgraph.loaders.fb15k237 import read_fb15k237
from relgraph.loaders.patterns import (
    FIRST,
    SECOND,
    ForeignPattern,
    read_nell,
    read_patty,
    read_relationfactory,
)
from relgraph.loaders.relations import SLOT, find_relation, name_key
from relgraph.progress import SILENT, Progress
from relgraph.records import Candidate, Relation, Rule
from relgraph.rules.building import surface_rule, swap_roles
from relgraph.rules.rulefile import read_rules
from relgraph.rules.typed import rules_from_text
from relgraph.text.parsing.parsers import DEFAULT_PARSER

READERS: dict[str, Callable[[Path], Iterator[ForeignPattern]]] = {
    "nell": read_nell,
    "patty": read_patty,
    "relationfactory": read_relationfactory,
    "fb15k237": read_fb15k237,
}
RULE_FORMATS = (*READERS, "relgraph")
REVERSED = ":reversed"
SWAPPED_SLOTS = {FIRST: SECOND, SECOND: FIRST}


def parse_mapping(options: Iterable[str]) -> dict[str, str]:
    """Return the mapping that options of the form THEIR_NAME=RELATION give."""
    mapping: dict[str, str] = {}
    for option in options:
        theirs, equals, ours = (part.strip() for part in option.partition("="))
        if not equals or not ours:
            raise RelgraphError(f"--as {option!r} is not of the form THEIR_NAME=RELATION.")
        if mapping.setdefault(theirs, ours) != ours:
            raise RelgraphError(f"--as maps {theirs!r} twice; load the file once for each.")
    return mapping


def import_rules(
    path: Path,
    format: str,
    mapping: Mapping[str, str],
    relations: Collection[Relation],
    parser: str = DEFAULT_PARSER,
    progress: Progress = SILENT,
) -> list[Candidate]:
    """Return the rules in a file that belong to `relations`, by their name or through `mapping`.

    Their first argument becomes the first role, or the second if the relation's name in `mapping`
    ends in ":reversed". A rule that does not say which is which is taken in both orders.
    """
    format = format.lower().replace("-", "")
    check_choice("rule format", format, RULE_FORMATS)
    names = _Names(mapping, relations)
    if format == "relgraph":
        candidates = list(_exported(path, names))
    else:
        patterns = _count_patterns(READERS[format](path), names)
        candidates = _candidates(
            patterns, names, parser if format == "fb15k237" else None, progress
        )
    names.check(path, progress)
    if not candidates:
        raise InputError(path, None, "has no rule that can be used; is --format right?")
    return candidates


@dataclass(frozen=True)
class _Target:
    relation: Relation
    reversed: bool = False


class _Names:
    """Finds the relation for each of a file's names, and remembers which it met."""

    def __init__(self, mapping: Mapping[str, str], relations: Collection[Relation]) -> None:
        self.relations = {relation.name: relation for relation in relations}
        self.mapped = {theirs: self._target(ours) for theirs, ours in mapping.items()}
        self.targets = {name_key(each.name): _Target(each) for each in relations}
        self.targets |= {name_key(theirs): target for theirs, target in self.mapped.items()}
        if len(only := list(self.mapped.values() or self.targets.values())) == 1:
            self.targets[""] = only[0]  # rules with no name can mean nothing else
        self.met: Counter[str] = Counter()

    def _target(self, name: str) -> _Target:
        relation = find_relation(name.removesuffix(REVERSED), self.relations.values())
        if relation is None:
            known = ", ".join(self.relations) or "none; load relations first"
            raise RelgraphError(f"--as names the unknown relation {name!r}. Relations: {known}.")
        return _Target(relation, name.endswith(REVERSED))

    def find(self, name: str) -> _Target | None:
        self.met[name] += 1
        return self.targets.get(name_key(name))

    def check(self, path: Path, progress: Progress) -> None:
        if "" in self.met:
            if "" not in self.targets:
                raise InputError(path, None, "names no relation; choose one with --as any=RELATION")
            return
        commonest = ", ".join(name for name, _ in self.met.most_common(15)) or "none"
        keys = set(map(name_key, self.met))
        for theirs in self.mapped:
            if name_key(theirs) not in keys:
                problem = f"has no rule for {theirs!r}; its commonest relations are {commonest}"
                raise InputError(path, None, problem)
        others = sum(n for name, n in self.met.items() if name_key(name) not in self.targets)
        if others and others == self.met.total():
            problem = f"has no rule for your relations; its commonest are {commonest}"
            raise InputError(path, None, f"{problem}. Map one with --as THEIR_NAME=RELATION")
        if others:
            progress.note(f"{path}: passed over {others:,} rules of other relations (see --as).")


Counted = Counter[tuple[str, tuple[str, ...]]]  # by our relation's name and the tokens


def _count_patterns(patterns: Iterable[ForeignPattern], names: _Names) -> Counted:
    counts: Counted = Counter()
    for pattern in patterns:
        if target := names.find(pattern.name):
            swapped = tuple(SWAPPED_SLOTS.get(token, token) for token in pattern.tokens)
            orders = [pattern.tokens, swapped]
            for tokens in [orders[target.reversed]] if pattern.ordered else orders:
                counts[target.relation.name, tokens] += pattern.frequency
    return counts


def _candidates(
    patterns: Counted, names: _Names, parser: str | None, progress: Progress
) -> list[Candidate]:
    """Make surface rules or, given a parser, dependency rules."""
    rules: dict[str, Rule] = {}
    frequencies: Counter[str] = Counter()
    refusals = []
    with progress.task("Making rules", len(patterns)) as advance:
        for (name, tokens), frequency in patterns.items():
            advance(1)
            try:
                rule = _rule(names.relations[name], tokens, parser)
            except RelgraphError as error:
                refusals.append(error)
                continue
            rules.setdefault(rule.id, rule)
            frequencies[rule.id] += frequency
    if refusals:
        progress.note(f"Passed over {len(refusals):,} unusable patterns. The first: {refusals[0]}")
    return [Candidate(rule, "imported", frequencies[key]) for key, rule in rules.items()]


def _rule(relation: Relation, tokens: tuple[str, ...], parser: str | None) -> Rule:
    if parser is None:
        return surface_rule(relation, tokens)
    first, second, *_ = relation.roles
    slots = {FIRST: f"{{{first}}}", SECOND: f"{{{second}}}"}
    text = " ".join(slots.get(token, token) for token in tokens)
    return rules_from_text(relation, text, parser)[0]


def _exported(path: Path, names: _Names) -> Iterator[Candidate]:
    for selection in read_rules(path, check_types=False).selections:
        for rule, confidence in selection.rules.items():
            if target := names.find(selection.relation.name):
                adopted = _adopt(rule, selection.relation, target, path)
                yield Candidate(adopted, "imported", 1, confidence=confidence)


def _adopt(rule: Rule, source: Relation, target: _Target, path: Path) -> Rule:
    """Return the same rule for another relation. Roles correspond by their order."""
    relation = target.relation
    roles = dict(zip(source.all_roles, relation.all_roles, strict=False))
    if len(source.roles) != len(relation.roles) or not roles.keys() >= set(SLOT.findall(rule.text)):
        problem = f"the roles of {rule.text!r} do not fit those of {relation.name}"
        raise InputError(path, None, f"{problem} ({', '.join(relation.all_roles)}); add the rest")
    text = SLOT.sub(lambda slot: f"{{{roles[slot[1]]}}}", rule.text)
    adopted = replace(rule, relation=relation.name, text=text)
    return swap_roles(relation, adopted) if target.reversed else adopted
