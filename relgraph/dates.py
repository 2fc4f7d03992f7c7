"""Dates as ISO 8601 values."""

import re
from datetime import datetime

ISO_DATE = re.compile(r"\d{4}(?:-\d\d){0,2}")
YEAR = re.compile(r"\b\d{4}\b")
LEADING_WORDS = re.compile(r"^(?:(?:in|on|the|year|early|mid|late)[\s-]+)+", re.IGNORECASE)
# A part that the text does not give is taken from the default, so it differs between these.
DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 2))


def iso_date(text: str) -> str | None:
    """Return as much of a date as the text gives, or None if it has no year or two readings.

    >>> [iso_date(text) for text in ("26 July 1895", "July 1895", "1895", "Tuesday", "3/4/1895")]
    ['1895-07-26', '1895-07', '1895', None, None]
    """
    from dateutil import parser

    text = LEADING_WORDS.sub("", text.strip())
    years = YEAR.findall(text)
    if len(years) != 1 or re.search(r"\bB\.?C\b|\bBCE\b|^\d{4}\W+\d\d$", text):
        return text if re.fullmatch(r"\d{4}-0[1-9]", text) else None
    try:
        one, other = (parser.parse(text, default=default, ignoretz=True) for default in DEFAULTS)
        day_first = parser.parse(text, default=DEFAULTS[0], ignoretz=True, dayfirst=True)
    except ValueError, OverflowError:
        return None
    if one.year != int(years[0]) or (day_first != one and not text.startswith(years[0])):
        return None
    given = 1 if one.month != other.month else 2 if one.day != other.day else 3
    return "-".join(one.date().isoformat().split("-")[:given])
