"""Documents in JSON Lines, or in a JSON array."""

import json
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from relgraph import limits
from relgraph.errors import InputError
from relgraph.loaders.documents.columns import Record, entries_of, text_columns
from relgraph.loaders.documents.entry import Entry, Reading
from relgraph.loaders.textfile import decoded, read_json_lines, read_text


def read_json(path: Path, reading: Reading) -> Iterator[Entry]:
    start = next((text for text in decoded(path, encoding=reading.encoding) if text.strip()), "")
    first_line = start.lstrip().partition("\n")[0].strip()
    # An object that is laid out over several lines leaves its first line open.
    is_whole = first_line[:1] == "[" or (first_line[-1:] in ("{", "[", ",") and "\n" in start)
    values = _whole(path, reading) if is_whole else read_json_lines(path, reading.encoding)
    records = chain.from_iterable(_records(path, line, value, reading) for line, value in values)
    return entries_of(path, records, reading)


def _whole(path: Path, reading: Reading) -> Iterator[tuple[int | None, Any]]:
    try:
        yield None, json.loads(read_text(path, reading.encoding, limits.MAX_WHOLE_FILE_BYTES))
    except json.JSONDecodeError as error:
        problem = f"not JSON at column {error.colno} ({error.msg})"
        remedy = "give one array of {...} objects, or one whole object on each line"
        raise InputError(path, error.lineno, f"{problem}; {remedy}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(path, None, f"cannot be read as JSON: {error}") from error


def _records(path: Path, line: int | None, value: Any, reading: Reading) -> Iterator[Record]:
    """An array may be wrapped, as in {"articles": [...]}, and may hold bare strings."""
    if isinstance(value, dict):
        if any(isinstance(value[name], str) for name in text_columns(value, reading)):
            yield line, value
            return
        arrays = [each for each in value.values() if _holds_documents(each, reading)]
        if len(arrays) != 1:
            yield line, value
            return
        [value] = arrays
    for number, item in enumerate(value, 1):
        if not isinstance(item, dict | str):
            problem = f"item {number} of the array is no object; give each document as {{...}}"
            raise InputError(path, line, problem)
        yield line, {"text": item} if isinstance(item, str) else item


def _holds_documents(value: Any, reading: Reading) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, dict) and bool(text_columns(first, reading))
