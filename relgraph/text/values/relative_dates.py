"""Dates that count from the day on which a document was written."""

import re
from calendar import day_name, month_name
from datetime import date

from relgraph.dates import LEADING_WORDS
from relgraph.text.values.amounts import number

_STEPS = {"last": -1, "this past": -1, "this": 0, "next": 1, "this coming": 1}
_DAYS = {"yesterday": -1, "last night": -1, "today": 0, "tonight": 0, "tomorrow": 1}
_WEEKDAYS = [name.lower() for name in day_name]
_MONTHS = [name.lower() for name in month_name[1:]]
_PART_OF_DAY = re.compile(r"^(?:earlier|later) | (?:morning|afternoon|evening)$|(?<=day) night$")
_STEPPED = re.compile(rf"(?:({'|'.join(_STEPS)}) )??(\w+)")
_AGO = re.compile(r"(.+) (day|month|year)s? ago")
_DAY_OF_MONTH = re.compile(
    r"(?:(last|this|next) )?(?:\w+day,? )?(?:(\d\d?)(?:st|nd|rd|th)? (?:of )?)?([a-z]{3,9})\.?"
    r"(?: (\d\d?)(?:st|nd|rd|th)?)?(?:,? (?:of )?(last|this|next) year)?"
)
_PARTS = {"year": 1, "month": 2, "day": 3}


def relative_date(text: str, today: date, is_ahead: bool, may_be_of_old: bool) -> str | None:
    """Return as much of a date as the words give. A week or a season has no such value.

    A bare "Monday" is the last one, or the next if the sentence looks ahead. A bare "March" is
    left open where the text has been telling of another year.

    >>> words = ("yesterday", "on Monday", "last year", "May 2", "two months ago", "last week")
    >>> [relative_date(each, date(2020, 3, 4), False, False) for each in words]
    ['2020-03-03', '2020-03-02', '2019', '2019-05-02', '2020-01', None]
    """
    text = _PART_OF_DAY.sub("", LEADING_WORDS.sub("", " ".join(text.lower().split())))
    try:
        if text in _DAYS or text == "this":  # "this morning"
            return _shifted(today, _DAYS.get(text, 0), "day")
        if ago := _AGO.fullmatch(text):
            count = 1 if ago[1] == "a" else number(ago[1])
            is_exact = isinstance(count, int) and " " not in ago[1]
            return _shifted(today, -int(count or 0), ago[2]) if is_exact else None
        if stepped := _STEPPED.fullmatch(text):
            step, word = _STEPS.get(stepped[1]), stepped[2]
            if word in ("month", "year") and step is not None:
                return _shifted(today, step, word)
            if word in _WEEKDAYS and (step is not None or not may_be_of_old):
                sign = step or (1 if is_ahead else -1)
                days = sign * (_WEEKDAYS.index(word) - today.weekday()) % 7
                return _shifted(today, sign * (days or 7 * bool(step)), "day")
        return _in_a_month(text, today, is_ahead, may_be_of_old)
    except ValueError, OverflowError:  # the 30th of February
        return None


def _shifted(today: date, count: int, unit: str) -> str:
    from dateutil.relativedelta import relativedelta

    day = today + relativedelta(**{f"{unit}s": count})
    return "-".join(day.isoformat().split("-")[: _PARTS[unit]])


def _in_a_month(text: str, today: date, is_ahead: bool, may_be_of_old: bool) -> str | None:
    if not (found := _DAY_OF_MONTH.fullmatch(text)):
        return None
    step, day, year_step = _STEPS.get(found[1]), found[2] or found[4], _STEPS.get(found[5])
    month = next((n for n, name in enumerate(_MONTHS, 1) if name.startswith(found[3])), None)
    if not month or (may_be_of_old and step is None and year_step is None):
        return None
    if year_step is None:
        sign = (1 if is_ahead else -1) if step is None else step
        given, now = (
            ((month, int(day)), (today.month, today.day)) if day else ((month,), (today.month,))
        )
        order = (given > now) - (given < now)
        year_step = 0 if order == sign or (order == 0 and not step) else sign
    whole = date(today.year + year_step, month, int(day or 1)).isoformat()
    return whole if day else whole[:-3]
