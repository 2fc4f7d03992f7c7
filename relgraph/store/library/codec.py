"""Records as JSON and back, by their type annotations."""

import json
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from relgraph.errors import DamagedLibrary
from relgraph.records import digest


def encode(value: object) -> str:
    return json.dumps(value, default=vars, separators=(",", ":"))


def decode(text: str, kind: Any, what: str) -> Any:
    """Rebuild a value of a type such as `list[Seed]`. An error names it as `what`."""
    try:
        return _builder(kind)(json.loads(text))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise DamagedLibrary(what) from error


def stamp_of(*inputs: object) -> str:
    """Return a digest that changes when any of these records does."""
    return digest(encode(inputs))


@cache
def _builder(kind: Any) -> Callable[[Any], Any]:
    if isinstance(kind, type) and is_dataclass(kind):
        fields = {name: _builder(hint) for name, hint in get_type_hints(kind).items()}
        return lambda data: kind(**{name: fields[name](value) for name, value in data.items()})
    origin = get_origin(kind)
    if origin not in (dict, list, tuple, UnionType):
        return lambda data: data
    parts = [_builder(part) for part in get_args(kind)]
    if origin is dict:
        return lambda data: {key: parts[1](value) for key, value in data.items()}
    if origin is UnionType:  # always X | None
        return lambda data: None if data is None else parts[0](data)
    if origin is list or get_args(kind)[-1] is Ellipsis:
        return lambda data: origin(map(parts[0], data))
    return lambda data: tuple(part(value) for part, value in zip(parts, data, strict=True))
