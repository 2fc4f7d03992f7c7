"""Find sentences without a model, so that those no rule could match need never be parsed."""

import re
from collections.abc import Iterator
from itertools import pairwise

from relgraph.limits import MAX_SENTENCE_CHARS
from relgraph.records import Span
from relgraph.text.english.lists import word_list
from relgraph.text.english.words import (
    ABBREVIATIONS,
    LEGAL_FORMS,
    OFFICES,
    ORG_HEADS,
    SENTENCE_OPENERS,
)
from relgraph.text.parsing import newswire

_BREAK = re.compile(
    r"""(?P<stop>[.!?…]["'”’)]{0,2}(?:\[\w{1,3}\]){0,5})(?:\s+|(?<=[a-z]{3}\.)(?=[A-Z][a-z]+\ ))"""
    r"|\n\s*|(?<=[A-Za-z])\t\s*(?=[A-Z])"
)
_LAST_WORD = re.compile(r"[\w.]*$")
_NEXT_WORD = re.compile(r"""["'“‘(]*(\w*)""")
_NEW_SUBJECT = re.compile(
    r"(?!\w+day )[A-Z][\w-]{3,} (?:[A-Z]\w+ ){0,2}(?:\w+ed|said|is|was|has|bought|sold) "
)
_ITEM = re.compile(r"$|[•*]|- [A-Z]")
_INITIALS = re.compile(r"(?:\w\.)*[^\W\d]|Ph\.D")

# A line of this length may have been wrapped; a shorter or longer one was ended on purpose.
_WRAPPED_LINE = range(40, 121)
_UNFINISHED = word_list("parsing.unfinished")

DOLLAR_LANDS = r"\b(?:US|NZ|AU|CAD|HK)"
# Marks that the parser is better without: tickers, tags, citations, the "co-" of "co-founded",
# the "US" of "US $5", and the letters in "Bo Li, OBE (born ...)".
_NOISE = re.compile(
    rf"</?[a-z]{{1,8}} ?/?>|{newswire.MARKS}|[®™©\x00-\x1f]"
    r"|(?<=\()(?:[A-Z]{2,8}|Nasdaq|Euronext) ?:(?= ?[A-Z.\d]{1,7}\))"
    r"|\[(?:\d{1,3}|citation needed)\]|\b[Cc]o[-‑](?=[a-zA-Z]{3})|(?<=[Vv]ice)-|\(\s*\)|\s"
    rf"|{DOLLAR_LANDS}(?= ?\$)|(?<=[ (])(?:c|ca)\.(?= ?\d{{3}})|^\.+(?=[A-Z][a-z])"
    r"|(?<=[a-z])(?:,? (?![IVX]+\b)[A-Z]{2,5}){1,4},?(?= \((?:born|\d\d? [A-Z]))"
    r"|[\u200b-\u200f\ufeff\ufe0f\ud800-\udfff\U0001f000-\U0001faff]"
)
_NICKNAME = re.compile(r"""(\b[A-Z][\w.]* )(["'(][A-Z]\w*["')])(?= [A-Z][a-z])""")
_LOOSE_DASH = re.compile(r"(?<=\d )-(?=\d{4}\b)")  # "1905 -1995" has no negative number
_PLAIN_QUOTES = str.maketrans("“”‘’‑", "\"\"''-")
_WORD = re.compile(r"[A-Za-z][A-Za-z']+")


def split_sentences(text: str) -> list[Span]:
    """Return where each sentence starts and ends.

    >>> split_sentences("Dr. Li left Acme Inc. in May. She wed.")
    [(0, 29), (30, 38)]
    """
    spans: list[Span] = []
    start = line_start = 0
    for found in _BREAK.finditer(text):
        end = found.end("stop") if found["stop"] else found.start()
        breaks_line = "\n" in found[0]
        if (
            (found["stop"] and _ends_sentence(text, found))
            or (breaks_line and _ends_paragraph(text, line_start, found))
            or found[0][0] == "\t"
        ):
            spans.extend(_pieces(text, start, end))
            start = found.end()
        if breaks_line:
            line_start = found.end()
    spans.extend(_pieces(text, start, len(text)))
    return spans


def _ends_sentence(text: str, found: re.Match[str]) -> bool:
    following = _NEXT_WORD.match(text, found.end(), found.end() + 30)
    next_word = following[1] if following else ""
    if next_word[:1].islower() and next_word.islower():
        return False
    last = _LAST_WORD.search(text[max(0, found.start() - 12) : found.start()])
    last_word = last[0] if last and found["stop"] == "." else ""
    if last_word in ("Corp", "Inc", "Ltd") and _NEW_SUBJECT.match(text, found.end()):
        return next_word.lower() not in OFFICES | LEGAL_FORMS | ORG_HEADS
    if last_word.lower() in ABBREVIATIONS or _INITIALS.fullmatch(last_word):
        return next_word in SENTENCE_OPENERS or "\n    " in found[0]  # an indented paragraph
    return True


def _ends_paragraph(text: str, line_start: int, found: re.Match[str]) -> bool:
    if found[0].count("\n") > 1:
        return True
    line = text[line_start : found.start()].rstrip()
    following = text[found.end() : found.end() + 40]
    if following[:1].islower():
        return False
    if line.isupper():
        return not following.isupper() or len(line) not in _WRAPPED_LINE
    # A newswire's first line is short where its dateline was, and indented like the next.
    is_indented = text.endswith("  ", 0, line_start) and found[0].endswith("\n  ")
    is_hanging = is_indented and "\n" not in following
    runs_on = is_hanging or line.endswith(",") or line.rpartition(" ")[2] in _UNFINISHED
    return bool(_ITEM.match(following)) or (len(line) not in _WRAPPED_LINE and not runs_on)


def _pieces(text: str, start: int, end: int) -> Iterator[Span]:
    """Trim a sentence, and cut one that is too long to be one at a space."""
    while start < end:
        cut = end
        if end - start > MAX_SENTENCE_CHARS:
            limit = start + MAX_SENTENCE_CHARS
            cut = max(text.rfind(" ", limit - 200, limit), 0) or limit
        piece = text[start:cut]
        if trimmed := piece.strip():
            first = start + len(piece) - len(piece.lstrip())
            yield first, first + len(trimmed)
        start = cut


def tidy(text: str, span: Span) -> str:
    """Return a sentence as the parser should see it, with every offset unchanged."""
    sentence = _NOISE.sub(lambda noise: " " * len(noise[0]), text[span[0] : span[1]])
    sentence = _LOOSE_DASH.sub("–", sentence.translate(_PLAIN_QUOTES))
    sentence = _NICKNAME.sub(lambda name: name[1] + " " * len(name[2]), sentence)
    if sentence.isupper() and len(sentence.split()) > 2:
        return _restore_case(sentence, text[max(0, span[0] - 1000) : span[1] + 2000])
    return sentence


def _restore_case(headline: str, surroundings: str) -> str:
    """Write a headline's words as the text around it does. The parser cannot read capitals."""
    body = [line for line in surroundings.splitlines() if not line.isupper()]
    written = _WORD.findall(" ".join(body))
    forms = {word.upper(): word for word in sorted(written, key=str.islower)}
    # Side by side as in the text, two words are a name even if each is also an ordinary word.
    pairs = {
        (one.upper(), other.upper()): (one, other)
        for one, other in pairwise(written)
        if one[0].isupper() and other[0].isupper() and one not in SENTENCE_OPENERS
    }
    for pair in pairwise(_WORD.findall(headline)):
        forms |= zip(pair, pairs.get(pair, ()), strict=False)

    def recase(word: re.Match[str]) -> str:
        return forms.get(word[0]) or (word[0].lower() if body else word[0].capitalize())

    return _WORD.sub(recase, headline)
