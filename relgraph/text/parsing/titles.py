"""Find the titles of works before parsing. Left as words, "Let It Be" would derail the parser."""

import re
from typing import NamedTuple

from relgraph.records import Span
from relgraph.text.english.gazetteer import gazetteer
from relgraph.text.english.words import ORG_HEADS, SENTENCE_OPENERS, SMALL_WORDS, TITLE_JOINERS
from relgraph.text.parsing import newswire

TITLE, NAME = "TITLE", "NAME"

_GENRE = (
    r"(?:album|song|single|track|EP|LP|mixtape|soundtrack|film|movie|documentary|sitcom|episode"
    r"|series|drama|comedy|musical|opera|novel|novella|memoir|book|poem|painting|video game)s?"
)
_DEFINING = r"(?:journal|play|ballet|cartoon|manga|thriller|short story)"  # no title need follow
_WORD = r"[A-Z][\w'!?&-]*"
_RUN = rf"{_WORD}(?::? (?:(?:of|the|a|in|on|to|for|at|&|d[eiu]l?|l[ae]) )*{_WORD}){{0,9}}"
_QUOTED = re.compile(r'(?<![^\s(])" ?([A-Z0-9][^"]{0,80}?)[,.]? ?"(?!\w)')
_MODIFIERS = r"(?:(?!(?:of|in|by|for|and|who|that) )[\w/'-]+,? ){0,6}"
_YEAR_FIRST = r"\d{4} (?:(?!(?:of|in|by|for|who|that) )[\w/'-]+,? ){0,9}"
_OTHER_NAME = r"(?:, (?:\w+ly |also )?(?:known|released|stylized|stylised|titled) [^,]{1,90},)?"
_DEFINED = re.compile(
    rf"([A-Z0-9][^()\"]{{1,80}}?){_OTHER_NAME} +(?:\([^()]*\),? +)?(?:is|was)"
    r"(?: an?| the| [\w -]{2,30}'s?|(?= \d{4} )) "
    rf"((?:{_YEAR_FIRST}|{_MODIFIERS})(?:{_GENRE}|{_DEFINING})"
    r"(?= (?:by|from|of|in|about|with|for|on|set|made|shot|that|which"
    r"|and (?:the|is|was|it)|\w+(?:ed|en|ing))\b|, \w+ed\b"
    r"|[,.](?! \w+(?: \w+)? (?:and|\w+[eo]r)\b)))?"
)
_INTRODUCED = re.compile(
    rf"\b(?:{_GENRE}|titled|entitled)(?:(?<!s) ({_WORD} and {_WORD})(?=[.,]| \()"
    rf"| ((?:\d\d? )?{_RUN})|(?<!s), ({_RUN} and {_WORD})(?=\.$)|[,:] ({_RUN})(?=[,.;]| \())"
    r"(?<!'s)"
)
_BRACKETED = re.compile(newswire.BRACKETED_NAME)
_PAIRED = re.compile(
    rf"({_RUN} and {_WORD}){_OTHER_NAME} (?:is|was|has)\b"
)  # one thing, by its verb
_DATED = re.compile(rf"({_RUN}) \((?:19|20)\d\d\)")


class Title(NamedTuple):
    outer: Span  # with its quotes
    inner: Span
    label: str


def find_titles(sentence: str, raw: str) -> list[Title]:
    """Return a tidied sentence's titles in order. They do not overlap."""
    found = [
        Title(quoted.span(), quoted.span(1), TITLE)
        for quoted in _QUOTED.finditer(sentence)
        if _is_title_case(quoted[1])
        or (not quoted.start() and sentence.startswith((" is ", " was ", " ("), quoted.end()))
    ]
    # Newswires put a company's full name in angle brackets where it has no ticker.
    plain = [
        (one.span(1), "ORG") for one in _BRACKETED.finditer(raw) if sentence[one.start(1)] != " "
    ]
    defined = _DEFINED.match(sentence)
    if defined and (_is_title_case(defined[1]) or (defined[2] and _is_foreign(defined[1]))):
        first, *rest = defined[1].split()
        is_phrase = first in SENTENCE_OPENERS - {"The"} and (not rest or "," in defined[1])
        if defined[2] and not is_phrase and "(born " not in defined[0]:
            has_gloss = defined[1].endswith(",")  # "De Vento, Latin for On Wind, is a book"
            plain.append(((0, sentence.index(",") if has_gloss else defined.end(1)), TITLE))
        elif first not in SENTENCE_OPENERS - {"The"} and "," not in defined[1] and rest:
            is_joined = first == "The" or not TITLE_JOINERS.isdisjoint(rest)
            plain += [(defined.span(1), NAME)] if is_joined and "and" not in rest else []
    if (paired := _PAIRED.match(sentence)) and paired[1].split()[0] not in SENTENCE_OPENERS:
        plain.append((paired.span(1), NAME))
    plain += [
        (one.span(one.lastindex or 0), TITLE)
        for one in _INTRODUCED.finditer(sentence)
        if one[one.lastindex or 0] != "I"
    ]
    plain += [
        (one.span(1), NAME)
        for one in _DATED.finditer(sentence)
        if one.start() and " " in one[1] and ORG_HEADS.isdisjoint(one[1].lower().split())
    ]
    for span, label in plain:
        if all(span[1] <= other.outer[0] or other.outer[1] <= span[0] for other in found):
            found.append(Title(span, span, label))
    return sorted(found)


def _is_foreign(text: str) -> bool:
    """Most languages give a title only one capital: "La strada"."""
    rest = [word for word in text.split()[1:] if word.islower() and word not in TITLE_JOINERS]
    english = [word for word in rest if word in SMALL_WORDS or gazetteer().is_ordinary(word)]
    is_english = 2 * len(english) >= len(rest) > 0
    return len(text.split()) < 7 and "," not in text and not is_english


def _is_title_case(text: str) -> bool:
    first, *rest = text.split()
    capitals = sum(not word[0].islower() for word in rest)
    is_joined = all(not w[0].islower() or w in TITLE_JOINERS or w == "is" for w in rest)
    return not first[0].islower() and is_joined and (capitals > 0 or not rest)
