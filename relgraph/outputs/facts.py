"""Facts as JSON Lines, or as a table."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import Any

from relgraph.outputs.kinds import (
    FACT_COLUMNS,
    FACT_TABLE,
    FACTS,
    LAST_FACT_COLUMN,
    Kind,
    separator_for,
    suffix_of,
)
from relgraph.outputs.tables import write_csv
from relgraph.outputs.writing import output_stream
from relgraph.records import VALUE_TYPES, Fact, Relation, alternatives

# Gives the graph's names for a fact's roles, and the fact's id there.
InGraph = Callable[[Fact], tuple[dict[str, str], str | None]]


def facts_kind(path: Path | str | None) -> Kind:
    """Return the form of facts that a file's name asks for."""
    return FACT_TABLE if suffix_of(path) in FACT_TABLE.suffixes else FACTS


def write_facts(facts: Iterable[Fact], path: Path | str | None) -> int:
    """Write facts as JSON Lines, whole or not at all, and return how many."""
    count = 0
    with output_stream(path, FACTS) as stream:
        for fact in facts:
            stream.write(json.dumps(fact_to_json(fact)) + "\n")
            count += 1
    return count


def write_fact_table(
    facts: Iterable[Fact],
    relations: Collection[Relation],
    path: Path | str | None,
    in_graph: InGraph = lambda fact: ({}, None),
) -> int:
    """Write facts as CSV, and return how many. A role has a numbered column and a named one."""
    roles = {relation.name: list(relation.all_roles) for relation in relations}
    width = max(map(len, roles.values()))
    named = list(dict.fromkeys(column for each in relations for column in _role_columns(each)))

    def row(fact: Fact) -> list[object]:
        fuller, fact_id = in_graph(fact)
        names = {role: argument.entity for role, argument in fact.args.items()} | fuller
        cells: dict[tuple[str, str], object] = {(role, ""): name for role, name in names.items()}
        for role, argument in fact.args.items():
            value = argument.value
            amount, currency = value.values() if isinstance(value, dict) else (value, None)
            cells |= {(role, "_value"): amount, (role, "_currency"): currency}
        return [
            fact.relation,
            *map(names.get, roles[fact.relation]),
            *[None] * (width - len(roles[fact.relation])),
            *(fact.factuality, fact.confidence, fact.rules[0].text),
            *(fact.document, fact.sentence, fact_id),
            *map(cells.get, named),
            str(fact.ended).lower(),
        ]

    header = ["relation", *(f"arg{number + 1}" for number in range(width)), *FACT_COLUMNS]
    taken = {*header, LAST_FACT_COLUMN}
    header += [f"{'role_' * (role in taken)}{role}{ending}" for role, ending in named]
    header.append(LAST_FACT_COLUMN)
    with output_stream(path, FACT_TABLE) as stream:
        return write_csv(stream, header, map(row, facts), separator_for(path))


def _role_columns(relation: Relation) -> Iterator[tuple[str, str]]:
    """Yield each role with the endings of its columns."""
    for role, role_type in relation.all_roles.items():
        kinds = alternatives(role_type)
        yield role, ""
        if any(kind in (*VALUE_TYPES, "CARDINAL") for kind in kinds):
            yield role, "_value"
        if "MONEY" in kinds:
            yield role, "_currency"


def fact_to_json(fact: Fact) -> dict[str, Any]:
    """A fact as a line of a facts file."""
    return {
        "relation": fact.relation,
        "document": fact.document,
        "sentence": fact.sentence,
        "rule": fact.rules[0].text,
        "rules": [rule.text for rule in fact.rules],
        "confidence": fact.confidence,
        "factuality": fact.factuality,
        "ended": fact.ended,
        "args": {
            role: {
                "entity": argument.entity,
                "text": argument.text,
                "start": argument.start,
                "end": argument.end,
                "mentions": [list(span) for span in argument.mentions],
                **({} if argument.value is None else {"value": argument.value}),
            }
            for role, argument in fact.args.items()
        },
    }
