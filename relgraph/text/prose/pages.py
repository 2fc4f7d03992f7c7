"""Let a sentence run on from one page to the next, past the headers and footers."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile

from relgraph.records import Edit

PAGE_END = re.compile("\f")

_NUMBERED = r"(?:[-–— ]*\d{1,4}[-–— ]*|\d{1,4} ?(?:/|of) ?\d{1,4})"
_TITLE = r"(?:(?:[^\sa-z]\S{0,30}|of|and|the|for|in)[ \t]{1,120}+){0,12}"  # and no sentence
_CALLED_A_PAGE = (
    rf"{_TITLE}\[?(?:Page|PAGE) \d{{1,4}}(?: of \d{{1,4}})?\]?"
    rf"(?:[ \t]{{1,120}}+{_TITLE}[^\sa-z]\S{{0,30}}(?<![.,]))?"
)
_PAGE_NUMBER = re.compile(rf"{_NUMBERED}|{_CALLED_A_PAGE}|[Pp]age \d+")
# In a text without form feeds, a page number alone shows where a page ends.
_BREAK = re.compile(rf"\f|^[ \t]*(?:{_CALLED_A_PAGE}|- \d{{1,4}} -)[ \t\r]*$", re.MULTILINE)
_MAY_BREAK = re.compile(r"\f|Page \d|PAGE \d|\n *- \d+ -")
_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_FINISHED = re.compile(r"[.!?:][\"'”’)\]]*$")
# It may be the text itself, as in a form letter. A notice is no sentence.
_SENTENCE = re.compile(r"(?!.*(?i:©|copyright|confidential|rights reserved)).* [a-z]+ .*\.")
_MARGIN_LINES, _MARGIN_CHARS = 3, 120
_WRAPPED_CHARS = 40

type Line = re.Match[str]


def page_breaks(text: str) -> Iterator[Edit]:
    """A header or a footer is a page's number, or a line that other pages have in their margins.

    >>> text = "Anna Berg married\\n3\\fAnnual Report\\n\\nTom Hale."
    >>> [(text[start:end], joint) for start, end, joint in page_breaks(text)]
    [('\\n3\\x0cAnnual Report\\n\\n', ' ')]
    """
    if not _MAY_BREAK.search(text):
        return
    edges = [0, *(edge for found in _BREAK.finditer(text) for edge in found.span()), len(text)]
    pages = [[*_LINE.finditer(text, *span)] for span in zip(edges[::2], edges[1::2], strict=True)]
    margins = ({*map(_form, page[:_MARGIN_LINES] + page[-_MARGIN_LINES:])} for page in pages)
    counts = Counter(form for forms in margins for form in forms)
    repeated = {form for form, count in counts.items() if count > 1 and 4 * count >= len(pages)}
    bodies = [body for page in pages if (body := _body(page, repeated))]
    for before, after in pairwise(bodies):
        last, first = before[-1], after[0]
        is_open = not _FINISHED.search(last[0][-5:])
        if is_open and _ends_open(last) and len(after) > 1 and _stands_apart(first, after[1]):
            first = after[1]
        runs_on = is_open and (
            first[0][0].islower() or _ends_open(last) or len(last[0]) >= _WRAPPED_CHARS
        )
        joint = "\n\n" if not runs_on else "\n" if last[0].endswith("-") else " "
        yield last.end(), first.start(), joint


def _form(line: Line) -> str:
    return re.sub(r"\d+", "0", " ".join(line[0][: _MARGIN_CHARS + 1].split()))


def _body(page: list[Line], repeated: set[str]) -> list[Line]:
    def is_marginal(line: Line) -> bool:
        if len(line[0]) > _MARGIN_CHARS:
            return False
        is_running = _form(line) in repeated and not _SENTENCE.fullmatch(line[0])
        return is_running or bool(_PAGE_NUMBER.fullmatch(line[0]))

    top = len([*takewhile(is_marginal, page[:_MARGIN_LINES])])
    bottom = len([*takewhile(is_marginal, reversed(page[top:][-_MARGIN_LINES:]))])
    return page[top : len(page) - bottom]


def _ends_open(line: Line) -> bool:
    """Whether more must follow: it ends in a hyphen, a comma or a word in lower case."""
    return line[0][-1] in ",-" or line[0].rpartition(" ")[2].islower()


def _stands_apart(line: Line, following: Line) -> bool:
    """A header that no other page has is short, and does not go on with the sentence."""
    is_alone = line.string.count("\n", line.end(), following.start()) > 1
    is_title = not line[0][0].islower() and (line[0][0].isdigit() or line[0][-1] not in ",.")
    return is_alone and is_title and len(line[0]) <= _WRAPPED_CHARS * 2
