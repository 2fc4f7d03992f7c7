"""Facts as JSON Lines, or as a table."""

import json
from collections.abc import Collection, Iterable, Iterator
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
from relgraph.outputs.writing import Output, output_stream
from relgraph.records import VALUE_TYPES, Fact, Relation, alternatives

DOCUMENT_FIELDS = {
    "document_title": "title",
    "document_date": "date",
    "document_url": "url",
    "page": "page",
}


def facts_kind(path: Path | str | None) -> Kind:
    """Return the form of facts that a file's name asks for."""
    return FACT_TABLE if suffix_of(path) in FACT_TABLE.suffixes else FACTS


def write_facts(facts: Iterable[Fact], path: Output) -> int:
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
    path: Output,
    *,
    with_ids: bool = False,
) -> int:
    """Write facts as CSV, and return how many. A role has a numbered column and a named one."""
    roles = {relation.name: list(relation.all_roles) for relation in relations}
    width = max(map(len, roles.values()))
    named = list(dict.fromkeys(c for each in relations for c in _role_columns(each, with_ids)))

    def row(fact: Fact) -> list[object]:
        cells = _role_cells(fact)
        further = {k: v for k, v in fact.metadata.items() if k not in DOCUMENT_FIELDS.values()}
        return [
            fact.relation,
            *(cells.get((role, "")) for role in roles[fact.relation]),
            *[None] * (width - len(roles[fact.relation])),
            *(fact.factuality, fact.confidence, fact.rules[0].text),
            *(fact.document, fact.sentence, fact.id),
            *map(cells.get, named),
            *map(fact.metadata.get, DOCUMENT_FIELDS.values()),
            json.dumps(further, ensure_ascii=False) if further else None,
            *(fact.verdict, str(fact.ended).lower()),
        ]

    header = ["relation", *(f"arg{number + 1}" for number in range(width)), *FACT_COLUMNS]
    last = [*DOCUMENT_FIELDS, "metadata", "verdict", LAST_FACT_COLUMN]
    header += [f"{'role_' * (role in header + last)}{role}{ending}" for role, ending in named]
    with output_stream(path, FACT_TABLE) as stream:
        return write_csv(stream, header + last, map(row, facts), separator_for(path))


def fact_record(fact: Fact) -> dict[str, Any]:
    """A fact as one flat record, with the columns of a table of facts that it fills."""
    fields = {name: key for key, name in DOCUMENT_FIELDS.items()}
    own = {
        **{"factuality": fact.factuality, "confidence": fact.confidence, "ended": fact.ended},
        **{"rule": fact.rules[0].text, "document": fact.document, "sentence": fact.sentence},
        **{"fact": fact.id, "verdict": fact.verdict},
        **{fields.get(name, f"document_{name}"): value for name, value in fact.metadata.items()},
    }
    roles = {
        f"{'role_' * (role in own or role == 'relation')}{role}{ending}": value
        for (role, ending), value in _role_cells(fact).items()
        if value is not None or not ending
    }
    return {"relation": fact.relation, **roles, **own}


def _role_cells(fact: Fact) -> dict[tuple[str, str], object]:
    cells: dict[tuple[str, str], object] = {}
    for role, argument in fact.args.items():
        value = argument.value
        amount, currency = value.values() if isinstance(value, dict) else (value, None)
        cells[role, ""], cells[role, "_id"] = argument.entity, argument.id
        cells[role, "_value"], cells[role, "_currency"] = amount, currency
    return cells


def _role_columns(relation: Relation, with_ids: bool) -> Iterator[tuple[str, str]]:
    """Yield each role with the endings of its columns."""
    for role, role_type in relation.all_roles.items():
        kinds = alternatives(role_type)
        are_values = [kind in (*VALUE_TYPES, "CARDINAL") for kind in kinds]
        yield role, ""
        if with_ids and not all(are_values):
            yield role, "_id"
        if any(are_values):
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
                **({} if argument.id is None else {"id": argument.id}),
            }
            for role, argument in fact.args.items()
        },
        "metadata": fact.metadata,
        **({"id": fact.id} if fact.id else {}),
        **({"verdict": fact.verdict} if fact.verdict else {}),
    }
