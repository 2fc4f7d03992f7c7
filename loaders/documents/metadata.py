"""A document's fields as plain values, with its date in ISO 8601."""

import json
import math
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, time
from decimal import Decimal
from itertools import islice
from typing import Any

from relgraph import limits
from relgraph.dates import iso_date
from relgraph.records import Metadata

LARGEST_INTEGER = 2**63  # of the graph


def plain_metadata(fields: Mapping[Any, Any]) -> Metadata:
    """Leave out what is empty or past a limit. A date with two readings stays as it is written.

    >>> plain_metadata({"date": "2 March 2020", "desk": " Metro ", "tags": None})
    {'date': '2020-03-02', 'desk': 'Metro'}
    """
    plain = ((name.strip(), value) for name, value in plain_value(fields).items())
    kept = (
        (name, value.strip() if isinstance(value, str) else value)
        for name, value in plain
        if name and value is not None and value not in ([], {}) and str(value).strip()
        if len(name) + len(str(value)) <= limits.MAX_FIELD_CHARS
    )
    metadata = dict(islice(kept, limits.MAX_FIELDS))
    if "date" in metadata:
        metadata["date"] = _day(metadata["date"])
    return metadata


def plain_value(value: Any) -> Any:
    """Return a cell of a spreadsheet, of Parquet or of a DataFrame as JSON would have it."""
    match value:
        case str():
            whole = value.encode(errors="replace").decode() if not value.isascii() else value
            return whole.replace("\0", "")
        case None | bool():
            return value
        case int():
            return value if abs(value) < LARGEST_INTEGER else str(value)
        case float() | Decimal():
            number = float(value)
            if not math.isfinite(number):
                return None
            return int(number) if number.is_integer() and abs(number) < 2**53 else number
        case date() | time():
            return value.isoformat().removesuffix("T00:00:00")
        case Mapping():
            return {plain_value(str(name)): plain_value(each) for name, each in value.items()}
        case list() | tuple():
            return list(map(plain_value, value))
        case bytes():
            return None
    return plain_value(value.tolist()) if hasattr(value, "tolist") else str(value)


def _day(value: Any) -> str:
    text = value if isinstance(value, str) else json.dumps(value)
    with suppress(ValueError):
        return datetime.fromisoformat(text).date().isoformat()
    if (
        text.isascii() and text.isdigit() and len(text) in (9, 10, 12, 13)
    ):  # seconds, or thousandths, since 1970
        seconds = int(text) / (1000 if len(text) > 10 else 1)
        return datetime.fromtimestamp(seconds, UTC).date().isoformat()
    return iso_date(text) or text
