"""The rule file: JSON Lines that hold all that extraction needs. It is data, and runs no code.

A header line comes first; then, for each relation, one line that describes it and one a rule.
A last line marks the end, so that a file which was cut short is noticed. Version 1 has none.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from relgraph.errors import InputError, RelgraphError, check_version
from relgraph.limits import MAX_ROLES, MIN_ROLES
from relgraph.loaders.fields import Fields, read_fields
from relgraph.loaders.relations import name_key
from relgraph.outputs.kinds import RULES
from relgraph.outputs.writing import output_stream
from relgraph.records import Relation, Rule, TypeDefinition
from relgraph.rules import role_types
from relgraph.rules.cue import parse_feature
from relgraph.rules.pattern import canonical, check_slots, parse_pattern
from relgraph.rules.ruleset import RuleSet, Selection
from relgraph.rules.version_1_cues import upgraded_weights
from relgraph.text.parsing import parsers

FORMAT = "relgraph-rules"
VERSION = 2
END = {"end": True, "relation": None}


def write_rules(ruleset: RuleSet, path: Path | str | None) -> None:
    with output_stream(path, RULES) as stream:
        stream.writelines(json.dumps(line) + "\n" for line in _lines(ruleset))


def _lines(ruleset: RuleSet) -> Iterator[dict[str, Any]]:
    yield {
        "format": FORMAT,
        "version": VERSION,
        "parser": ruleset.parser,
        "method": ruleset.method,
        "threshold": ruleset.threshold,
    }
    for selection in ruleset.selections:
        relation = selection.relation
        patterns = {rule.pattern for rule in selection.rules}
        yield {
            "relation": relation.name,
            "roles": relation.roles,
            "optional": relation.optional,
            "slots": list(relation.all_roles),
            "says": relation.says,
            "symmetric": relation.symmetric,
            "types": {name: vars(each) for name, each in relation.types.items()},
            "rejected": selection.rejected,
            "screen": selection.screen,
            "cues": {k: w for k, w in sorted(selection.weights.items()) if k not in patterns},
        }
        for rule, confidence in sorted(
            selection.rules.items(), key=lambda r: (-r[1], r[0].pattern)
        ):
            yield {
                "relation": relation.name,
                "text": rule.text,
                "confidence": confidence,
                "pattern": rule.pattern,
                "weight": selection.weights.get(rule.pattern),
                "accepted": rule.pattern in selection.accepted,
                "words": rule.words,
                "id": rule.id,
            }
    yield END


def read_rules(path: Path, *, check_types: bool = True) -> RuleSet:
    """Checking a role type that is not one of ours loads the file's parser."""
    lines = read_fields(path)
    header = next(lines, None)
    if header is None or header.values.get("format") != FORMAT:
        problem = "is no rule file of relgraph's. Write one with `relgraph export rules`."
        raise InputError(path, header.line if header else None, problem)
    version = header.values.get("version")
    if not isinstance(version, int | float) or not version >= 1:
        raise header.error(f'needs "version", a number such as {VERSION}')
    with _at(header):
        check_version("The rule file", version, VERSION)
    parser = parsers.parser_named(header.get("parser", str).strip())
    selections: dict[str, Selection] = {}
    last, is_whole = header, version < 2
    for line in lines:
        last = line
        if "format" in line.values:
            raise line.error("starts a second rule file; keep only the first header")
        if line.values.get("end"):
            is_whole = True
            continue
        name = line.get("relation", str)
        if "roles" in line.values:
            if (key := name_key(name)) in selections:
                raise line.error(f"describes {name} a second time; keep one of the two")
            selections[key] = _selection(line, version)
            if check_types:
                with _at(line):
                    role_types.check_types([selections[key].relation], parser)
        elif (key := name_key(name)) in selections:
            selections[key] = _with_rule(selections[key], line)
        else:
            raise line.error(f"is a rule of {name!r}, which no earlier line describes")
    if not is_whole:
        raise last.error(
            "the file ends here, so it was cut short. Copy or export it again; "
            f"or, if you shortened it yourself, add the line {json.dumps(END)}"
        )
    if not selections:
        raise header.error("is the only line: the file has no relation. Export the rules again.")
    threshold = _number(header, "threshold", 0, 1)
    return RuleSet(tuple(selections.values()), parser, threshold, header.get("method", str))


@contextmanager
def _at(line: Fields) -> Iterator[None]:
    """Give an error the file and the line that caused it."""
    try:
        yield
    except RelgraphError as error:
        raise line.error(str(error)) from None


def _number(line: Fields, key: str, low: float = -1e6, high: float = 1e6) -> float:
    value = line.values.get(key)
    if not isinstance(value, int | float) or isinstance(value, bool) or not low <= value <= high:
        raise line.error(f'needs "{key}", a number from {low:g} to {high:g}')
    return float(value)


def _texts(line: Fields, key: str, values: Any) -> tuple[str, ...]:
    if not all(isinstance(value, str) for value in values):
        raise line.error(f'"{key}" must hold strings')
    return tuple(values)


def _roles(line: Fields) -> tuple[dict[str, str], dict[str, str]]:
    """Return the required and the optional roles. Tools that sort keys leave "slots" in order."""
    roles, optional = line.get("roles", dict), line.get("optional", dict, {})
    _texts(line, "roles", [*roles.values(), *optional.values()])
    slots = _texts(line, "slots", line.get("slots", list, [*roles, *optional]))
    first, rest = slots[: len(roles)], slots[len(roles) :]
    if (sorted(first), sorted(rest)) != (
        sorted(roles),
        sorted(optional),
    ) or roles.keys() & optional:
        raise line.error('"slots" must name each role once, the required ones first')
    types = {role: kind.strip().upper() for role, kind in (roles | optional).items()}
    return {role: types[role] for role in first}, {role: types[role] for role in rest}


def _types(line: Fields) -> dict[str, TypeDefinition]:
    types = {}
    for name, table in line.get("types", dict, {}).items():
        fields = line.inner(table, f'the type {name} under "types"')
        examples, names = (
            _texts(fields, k, fields.get(k, list, [])) for k in ("examples", "names")
        )
        types[name] = TypeDefinition(fields.get("means", str, ""), examples, names)
    return types


def _selection(line: Fields, version: float) -> Selection:
    roles, optional = _roles(line)
    if len(roles) < MIN_ROLES or len(roles) + len(optional) > MAX_ROLES:
        raise line.error(f"needs {MIN_ROLES} to {MAX_ROLES} roles")
    relation = Relation(
        name=line.get("relation", str).strip(),
        roles=roles,
        says=_texts(line, "says", line.get("says", list, [])),
        optional=optional,
        symmetric=line.get("symmetric", bool, False),
        types=_types(line),
    )
    cues = replace(line, values=line.get("cues", dict, {}))
    weights = {cue: _number(cues, cue) for cue in cues.values}
    rejected = _texts(line, "rejected", line.get("rejected", list, []))
    weights = upgraded_weights(weights) if version < 2 else weights
    with _at(line):
        weights = {str(parse_feature(key)): weight for key, weight in weights.items()}
        rejected = tuple(str(parse_pattern(pattern)) for pattern in rejected)
    screen = None if line.values.get("screen") is None else _number(line, "screen")
    return Selection(relation, {}, weights, rejected, screen=screen)


def _with_rule(selection: Selection, line: Fields) -> Selection:
    relation, written = selection.relation, line.get("pattern", str)
    with _at(line):
        parsed = parse_pattern(written)
        check_slots(parsed, relation)
    pattern = str(canonical(parsed) if relation.symmetric else parsed)
    words = line.get("words", list, [])
    if not all(isinstance(word, list) and len(_texts(line, "words", word)) == 2 for word in words):
        raise line.error('"words" must hold pairs of a lemma and a part of speech')
    rule = Rule(relation.name, pattern, line.get("text", str), tuple(map(tuple, words)))
    selection.rules[rule] = _number(line, "confidence", 0, 1)
    if line.values.get("weight") is not None:
        selection.weights[pattern] = _number(line, "weight")
    if line.get("accepted", bool, False):
        return replace(selection, accepted=(*selection.accepted, pattern))
    return selection
