"""What scraping and typesetting leave in plain text: tags, escapes, ligatures and hyphens."""

import html
import re
from collections.abc import Iterator
from html.entities import html5
from unicodedata import normalize

from relgraph.records import Edit
from relgraph.resources.optional_imports import inflections
from relgraph.text.english.gazetteer import gazetteer

# In lower case only, since a newswire's <A> is a ticker.
_TAG = re.compile(
    r"<!--(?:(?!<!--).){0,5000}?-->|<(script|style)\b(?:(?!<\1).){0,20000}?</\1>"
    r"|</?(?:(?P<block>p|div|h[1-6]|li|[ou]l|t[dhr]|table|tbody|thead"
    r"|blockquote|section|details|summary)|(?P<line>br)|a|b|i|u|em|strong|span|font|img|su[bp]|small"
    r"|mark|code|kbd)(?:\s[^<>=]{0,50}=[^<>]{1,2000})?\s?/?>",
    re.DOTALL,
)
_ESCAPE = re.compile(r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|\w{2,12});|[\ufb00-\ufb06]|\xad(?:\r?\n)?")
_LINE_END_HYPHEN = re.compile(r"-(?<=[^\W\d_]{2}-)[ \t]*\r?\n[ \t]*(?=([^\W\d_]{2,40}))")
_LAST_WORD = re.compile(r"[^\W\d_]+$")


def tags(text: str) -> Iterator[Edit]:
    for tag in _TAG.finditer(text):
        yield *tag.span(), "\n\n" if tag["block"] else "\n" if tag["line"] else ""


def escapes(text: str) -> Iterator[Edit]:
    for found in _ESCAPE.finditer(text):
        written = found[0]
        if written[0] != "&":
            yield *found.span(), "" if written[0] == "\xad" else normalize("NFKC", written)
        elif written[1] == "#" or written[1:] in html5:
            yield *found.span(), html.unescape(written).replace("\xa0", " ").strip("\xad")


def broken_words(text: str) -> Iterator[Edit]:
    """Join the words that a hyphen breaks at a line's end. A compound keeps its hyphen.

    >>> list(broken_words("a well-\\nknown instru-\\nment"))
    [(7, 8, ''), (20, 22, '')]
    """
    for found in _LINE_END_HYPHEN.finditer(text):
        start, end = found.span()
        last = _LAST_WORD.search(text[max(start - 40, 0) : start])
        first, second = last[0] if last else "", found[1]
        is_compound = not second.islower() or (
            _is_known(first) and _is_known(second) and not _is_known(first + second)
        )
        if second not in ("and", "or") or _is_known(first + second):  # "short- and long-term"
            yield start + is_compound, end, ""


def _is_known(word: str) -> bool:
    lower = word.lower()
    return lower in gazetteer().given_names or bool(inflections().getAllLemmas(lower))
