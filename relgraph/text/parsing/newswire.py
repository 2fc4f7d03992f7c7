"""Newswires set tickers and names in angle brackets, which Reuters writes as "&lt;IBM>"."""

import re

OPEN, CLOSE = "(?:&lt;|<)", "(?:>|&gt;)"
MARKS = rf"{OPEN}[A-Z0-9.\- ]{{1,12}}{CLOSE}|{OPEN}|{CLOSE}"  # a ticker, or a bracket

_OPEN = re.compile(OPEN)


def is_in_capitals(text: str) -> bool:
    return _OPEN.sub("", text).isupper()
