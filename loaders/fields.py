"""Checked access to the fields of a line of JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from relgraph.errors import InputError
from relgraph.loaders.textfile import read_json_lines
from relgraph.records import Span

KIND_NAMES = {str: "a string", list: "a list", dict: "an object", bool: "true or false"}

Value = TypeVar("Value")
Word = TypeVar("Word", bound=str)


@dataclass(frozen=True)
class Fields:
    path: Path
    line: int
    values: dict[str, Any]

    def error(self, problem: str) -> InputError:
        return InputError(self.path, self.line, problem)

    def get(self, key: str, kind: type[Value], default: Value | None = None) -> Value:
        """Return a field of that kind. Without a default, it must be there."""
        value = self.values.get(key)
        value = default if value is None else value
        if not isinstance(value, kind):
            raise self.error(f'needs "{key}", {KIND_NAMES[kind]}')
        return value

    def word(self, key: str, words: Sequence[Word], default: Word | None = None) -> Word:
        """Return a field that is one of a few words, in any letter case."""
        value = str(self.get(key, str, default))
        for word in words:
            if word == value.strip().casefold():
                return word
        raise self.error(f'"{key}" is {value!r}; write {" or ".join(words)}')

    def document_id(self, key: str) -> str:
        """Return a document's id, for which 7 and "7" are the same."""
        value = self.values.get(key)
        if type(value) not in (str, int) or not str(value).strip():
            raise self.error(f'needs "{key}", a string or a whole number that names the document')
        return str(value)

    def inner(self, value: object, what: str) -> Fields:
        """Return the fields of an object within this line."""
        if not isinstance(value, dict):
            raise self.error(f"{what} must be an object")
        return replace(self, values=_any_case(value))

    def spans(self, value: object, what: str) -> tuple[Span, ...]:
        if not isinstance(value, list) or not all(map(_is_span, value)):
            raise self.error(f"{what} must be spans of whole numbers, start before end: [[0, 11]]")
        return tuple((int(start), int(end)) for start, end in value)


def read_fields(path: Path) -> Iterator[Fields]:
    """Yield the fields of each line of JSON Lines. Keys may be in any letter case."""
    for line, values in read_json_lines(path):
        yield Fields(path, line, _any_case(values))


def _any_case(values: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().casefold(): value for key, value in values.items()} | values


def _is_span(value: object) -> bool:
    return (
        isinstance(value, list)
        and len(value) == 2
        and all(type(offset) in (int, float) and offset % 1 == 0 for offset in value)  # pandas: 3.0
        and 0 <= value[0] <= value[1]
    )
