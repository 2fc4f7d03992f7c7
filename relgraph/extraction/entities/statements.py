"""From a place where a text states a fact to the fact that the graph holds."""

import re
from dataclasses import dataclass, replace

from relgraph.dates import iso_date
from relgraph.extraction.entities.joining import Entities, Entity, Name
from relgraph.records import THING, Argument, Fact, Relation, digest


@dataclass(frozen=True)
class Statement:
    """Evidence for a fact between entities."""

    fact_id: str
    entities: dict[str, Entity]  # by required role; a symmetric pair is in a fixed order
    evidence: Fact  # with the same order


def names_in(fact: Fact, relation: Relation) -> dict[str, Name]:
    """Return the names in the required roles; none if a pronoun stayed unresolved."""
    names = {role: name_of(fact, relation, fact.args[role]) for role in relation.roles}
    return names if all(name.name for name in names.values()) else {}


def name_of(fact: Fact, relation: Relation, argument: Argument) -> Name:
    name = argument.entity or ""
    short = "" if argument.text == name else argument.text
    is_phrase = argument.type in (THING, *relation.types)
    is_counted = argument.type == "DATE" and argument.value and not iso_date(name)
    return Name(
        fact.document, name, argument.type, short, is_phrase, argument.value if is_counted else ""
    )


def as_the_user_names(fact: Fact, relation: Relation, entities: Entities) -> Fact:
    """Return a fact with the names that aliases give, and the names and ids of the user's list."""
    renamed = {}
    for role, argument in fact.args.items() if entities.has_user_names else ():
        if not argument.entity:
            continue
        if entities.has_list and (listed := entities.listed(name_of(fact, relation, argument))):
            renamed[role] = replace(argument, entity=listed.name, id=listed.id)
        elif alias := entities.alias(argument.entity, fact.document):
            renamed[role] = replace(argument, entity=alias)
    return replace(fact, args=fact.args | renamed) if renamed else fact


def to_statement(
    fact: Fact, relation: Relation, entities: Entities, named: Fact | None = None
) -> Statement | None:
    """Return None for what the graph leaves out: a pronoun, or a thing related to itself.

    `named` is the fact as the user names it, if that is at hand.
    """
    things = {role: entities.of(name) for role, name in names_in(fact, relation).items()}
    first, second, *_ = relation.roles
    if not things or things[first].id == things[second].id:
        return None
    fact = named or as_the_user_names(fact, relation, entities)
    if relation.symmetric and things[first].id > things[second].id:
        things |= {first: things[second], second: things[first]}
        args = fact.args | {first: fact.args[second], second: fact.args[first]}
        fact = replace(fact, args=args)
    return Statement(fact_id(relation, [thing.id for thing in things.values()]), things, fact)


def fact_id(relation: Relation, entity_ids: list[str]) -> str:
    """Return the id of the fact that has these entities in the relation's required roles."""
    pair = sorted(entity_ids[:2]) if relation.symmetric else entity_ids[:2]
    return digest(relation.name, *relation.roles, *pair, *entity_ids[2:])


def edge_type(relation: str) -> str:
    """Return the type of a relation's plain edges: "Place of birth" gives PLACE_OF_BIRTH."""
    return re.sub(r"[\W_]+", "_", relation).strip("_").upper() or f"RELATION_{digest(relation)}"
