"""Records as JSON and back, by their type annotations."""

import json
from functools import cache
from typing import Any

import msgspec

from relgraph.errors import DamagedLibrary
from relgraph.records import digest


def encode(value: object) -> str:
    return json.dumps(value, default=vars, separators=(",", ":"))


def decode(text: str, kind: Any, what: str) -> Any:
    """Rebuild a value of a type such as `list[Seed]`. An error names it as `what`."""
    try:
        try:
            return _decoder(kind).decode(text)
        except msgspec.DecodeError:  # it refuses half of a surrogate pair, which a text may have
            return msgspec.convert(json.loads(text), kind, strict=False)
    except (ValueError, TypeError, RecursionError, msgspec.ValidationError) as error:
        raise DamagedLibrary(what) from error


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder:
    return msgspec.json.Decoder(kind, strict=False)


def stamp_of(*inputs: object) -> str:
    """Return a digest that changes when any of these records does."""
    return digest(encode(inputs))
