"""Find dates by their form, which is surer than the tagger."""

import re
from bisect import bisect_left

from relgraph.text.mentions.mention import Mention
from relgraph.text.parsing.parse import Sentence

_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b(?: ?\.(?= \d))?"
)
_DAY = r"[0-3]?\d(?:st|nd|rd|th)?\b"
_YEAR = r"(?:1\d|20)\d\d\b"
_DATE = re.compile(
    rf"(?<![\w$£€#.,])(?<![$£€#] )(?:{_DAY} (?:of )?{_MONTH}(?:(?: ,)? \d{{3,4}}\b)?"
    rf"|{_MONTH} (?:{_DAY}(?:(?: ,)? \d{{3,4}}\b)?|(?:, |of )?{_YEAR})"
    rf"|\d{{1,2}} ?[-/.] ?\d{{1,2}} ?[-/.] ?{_YEAR}|{_YEAR}(?: - \d\d - \d\d\b)?)"
)
CALENDAR = re.compile(rf"{_MONTH}|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day")


def find_dates(sentence: Sentence) -> list[Mention]:
    text = " ".join(sentence.words)
    if not (found := list(_DATE.finditer(text))):
        return []
    starts = [0]
    for word in sentence.words:
        starts.append(starts[-1] + len(word) + 1)
    dates = []
    for date in found:
        first, end = bisect_left(starts, date.start()), bisect_left(starts, date.end())
        if starts[first] == date.start() and starts[end] == date.end() + 1:
            dates.append(Mention(first, end, "DATE", "value"))
    return dates


def outranks(other: Mention, value: Mention) -> bool:
    """A bare year may be part of a name or an amount; a full date never is."""
    if value.label != "DATE":  # "the film Ten Dollars"
        return other.form == "name" and other.first <= value.first < value.end <= other.end
    if value.end - value.first > 1 or other.label in ("DATE", "CARDINAL", "DURATION"):
        return False
    return other.end - other.first > 1 or (other.form == "name" and other.label == "WORK")
