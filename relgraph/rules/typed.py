"""Rules from a sentence with slots, such as a relation's `says`."""

import re
from collections import Counter
from dataclasses import replace

from relgraph.errors import RelgraphError
from relgraph.records import Relation, Rule
from relgraph.rules.pairings import Pairings
from relgraph.rules.paths import Scene
from relgraph.rules.pattern import is_exact, make_rule, surface_rule
from relgraph.text.parse import DEFAULT_PARSER, parse_sentences
from relgraph.text.reading import read

_SLOT = re.compile(r"\{([^{}]*)\}")

# Short names that every model knows the type of, and nothing more about.
_STAND_INS = {
    "PERSON": ("John", "Mary", "Peter", "Susan"),
    "ORG": ("Acme", "Delta", "Apex", "Summit"),
    "PLACE": ("Boston", "Denver", "Dublin", "Sydney"),
    "DATE": ("1990", "1995", "1985", "1980"),
    "NATIONALITY": ("French", "Polish", "Swedish", "Greek"),
    "MONEY": ("$ 50", "$ 60", "$ 70", "$ 80"),
    "PERCENT": ("50 %", "60 %", "70 %", "80 %"),
    "CARDINAL": ("50", "60", "70", "80"),
    "QUANTITY": ("50 miles", "60 miles", "70 miles", "80 miles"),
    "DURATION": ("five years", "six years", "ten years", "two years"),
    "ANY": ("Orion", "Vega", "Nova", "Echo"),
}


def stand_in(kind: str, index: int) -> str:
    return _STAND_INS.get(kind, _STAND_INS["ANY"])[index]


def stand_ins(relation: Relation) -> dict[str, str]:
    """A different made-up filler for each role."""
    used: Counter[str] = Counter()
    names = {}
    for role, kind in relation.all_roles.items():
        kind = kind if kind in _STAND_INS else "ANY"
        names[role] = stand_in(kind, used[kind])
        used[kind] += 1
    return names


def fill(text: str, names: dict[str, str]) -> str:
    return _SLOT.sub(lambda slot: names.get(slot[1], slot[0]), text)


def rules_from_text(relation: Relation, text: str, parser: str = DEFAULT_PARSER) -> list[Rule]:
    """The rules that match a sentence like this one. The first keeps the text as it was typed."""
    text = " ".join(text.split()).rstrip(".")
    named = _SLOT.findall(text)
    if not set(relation.roles) <= set(named) <= set(relation.all_roles) or len(set(named)) < len(
        named
    ):
        slots = ", ".join(f"{{{role}}}" for role in relation.roles)
        raise RelgraphError(f'"{text}" is no rule of {relation.name}. Name each of {slots} once.')
    rules = [make_rule(relation, pattern) for pattern in _parsed_patterns(relation, text, parser)]
    if set(named) == set(relation.roles):
        numbers = {role: f" {{{slot}}} " for slot, role in enumerate(relation.roles)}
        tokens = re.findall(r"\{\d\}|'s\b|\w+|[^\w\s{}]", fill(text, numbers).lower())
        rules.append(surface_rule(relation, tokens))
    if not rules:
        raise RelgraphError(f'No rule joins the roles of "{text}". Say it more simply.')
    return [replace(rules[0], text=text), *rules[1:]]


def _parsed_patterns(relation: Relation, text: str, parser: str) -> list[str]:
    names = stand_ins(relation)
    filled = fill(text, names) + "."
    (sentence,) = parse_sentences([(filled, (0, len(filled)))], parser)
    firsts, entities = [], []
    for role, kind in relation.roles.items():
        start = len(fill(text[: text.index(f"{{{role}}}")], names))
        tokens = [
            i
            for i, span in enumerate(sentence.spans)
            if start <= span[0] < start + len(names[role])
        ]
        if not tokens:
            return []
        firsts.append(tokens[0])
        entities.append((tokens[0], tokens[-1] + 1, "NAME" if kind == "ANY" else kind))
        if names[role].isalpha() and kind != "NATIONALITY":
            sentence.tags[tokens[0]] = "NNP"
    (reading,) = read([(0, sentence._replace(entities=entities))])
    at = {mention.first: entity for mention, entity in reading.entities.items()}
    wanted = [at.get(first) for first in firsts]
    for entity, (_, _, label) in zip(wanted, entities, strict=True):
        if entity:
            entity.vote(label, 100)
    for pairing in Pairings(Scene(reading)).of(replace(relation, symmetric=False)):
        if list(pairing.entities) == wanted:
            by_path = {hit.path: pattern for pattern, hit in reversed(pairing.hits.items())}
            return [
                pattern
                for pattern in pairing.hits
                if pattern in by_path.values() and is_exact(pattern)
            ]
    return []
