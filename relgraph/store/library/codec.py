"""Records as JSON and back, by their type annotations."""

import json
from typing import Any

import msgspec

from relgraph.errors import DamagedLibrary
from relgraph.records import digest


def encode(value: object) -> str:
    return json.dumps(value, default=vars, separators=(",", ":"))


def decode(text: str, kind: Any, what: str) -> Any:
    """Rebuild a value of a type such as `list[Seed]`. An error names it as `what`."""
    try:
        return msgspec.convert(json.loads(text), kind, strict=False)
    except (ValueError, TypeError, RecursionError, msgspec.ValidationError) as error:
        raise DamagedLibrary(what) from error


def stamp_of(*inputs: object) -> str:
    """Return a digest that changes when any of these records does."""
    return digest(encode(inputs))
