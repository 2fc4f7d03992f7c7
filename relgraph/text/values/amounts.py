"""Numbers and sums of money, as news writes them."""

import math
import re
from collections import defaultdict
from decimal import Decimal
from functools import cache

from relgraph.text.english.lists import word_list, word_table

SCALES = {word: int(factor) for word, factor in word_table("values.scales").items()}
PERCENT = word_list("values.percent")

_HUNDREDTHS = word_table("values.hundredths")
_DIGITS = re.compile(r"(?:(?<![\w.])-)?(?:\d+(?:[.,]\d+)*|(?<![^\W\d_])\.\d+)")
_PIECE = re.compile(r"[^\W\d_]*[$¥]|(?:[^\W\d_]\.){2,}|[^\W\d_]+|[^\w\s.,-]")
_FRACTIONS = re.compile(r"(?i)\b(?:half|thirds?|quarters?|fifths?|tenths?|\w+(?:ions|ands|eds))\b")
_LONGEST_NAME = 3  # words, as in "New Zealand dollars"


def number(text: str) -> int | float | None:
    """Return the one number in a text. A range has none.

    >>> [number(text) for text in ("about 1,50,000", "2.4 bln", "twenty-five", "3 to 4")]
    [150000, 2400000000, 25, None]
    """
    amount = _amount(text)
    return None if amount is None else _plain(amount)


def money(text: str) -> dict[str, int | float | str | None] | None:
    """Return an amount and its ISO 4217 currency, which is None if the text leaves it open.

    >>> money("Rs 5 crore"), money("20 mln Canadian dlrs")["currency"], money("50 cents")["amount"]
    ({'amount': 50000000, 'currency': 'INR'}, 'CAD', 0.5)
    """
    if (amount := _amount(text)) is None:
        return None
    pieces = _PIECE.findall(text)
    if any(piece.lower() in _HUNDREDTHS for piece in pieces):
        amount /= 100
    return {"amount": _plain(amount), "currency": _currency(pieces)}


def is_currency(words: list[str]) -> bool:
    """Tell whether some words are a currency's sign, code or name."""
    return _key(words) in _currencies()


def _amount(text: str) -> Decimal | None:
    from text_to_num import alpha2digit

    if _FRACTIONS.search(text):
        return None
    if not any(map(str.isdigit, text)):
        text = alpha2digit(re.sub(r"(?i)^a (?=\w)", "one ", text), "en", threshold=0)
    found = list(_DIGITS.finditer(text))
    if len(found) != 1 or (amount := _decimal(found[0][0])) is None:
        return None
    words = re.findall(r"[a-z]+", text[found[0].end() :].lower())
    return amount * math.prod(SCALES.get(word, 1) for word in words[:2])


def _decimal(digits: str) -> Decimal | None:
    """English grouping comes first, then India's, then that of the Continent."""
    from babel.numbers import NumberFormatError, parse_decimal

    for locale in ("en_US", "en_IN", "de"):
        try:
            return parse_decimal(re.sub(r"^(-?)\.", r"\g<1>0.", digits), locale, strict=True)
        except NumberFormatError:
            continue
    return None


def _plain(amount: Decimal) -> int | float:
    """The graph's whole numbers have 64 bits."""
    return int(amount) if abs(amount) < 2**63 and amount == int(amount) else float(amount)


def _currency(pieces: list[str]) -> str | None:
    """The longest name counts, and "$5 million Canadian" has no name but its sign."""
    currencies = _currencies()
    for length in range(_LONGEST_NAME, 0, -1):
        keys = [_key(pieces[start : start + length]) for start in range(len(pieces) - length + 1)]
        if known := [key for key in keys if key in currencies]:
            return currencies[max(known, key=lambda key: key != "$")]
    return None


def _key(words: list[str]) -> str:
    """A code counts only in capitals: "ALL" is money, and "all" is not."""
    text = " ".join(words)
    if len(text) == 3 and text.isupper() and text in _currencies():
        return text
    return re.sub(r"\bdlr", "dollar", text.lower()).replace("u.s.", "us")


@cache
def _currencies() -> dict[str, str | None]:
    from babel import Locale
    from babel.numbers import get_currency_name, get_territory_currencies

    english = Locale("en")
    in_use = {code for land in english.territories for code in get_territory_currencies(str(land))}
    named: dict[str, set[str]] = defaultdict(set)
    for code in map(str, english.currencies):
        for count in (1, 2):
            name = get_currency_name(code, count, english).lower()
            named[name].add(code)
            if code in in_use:
                named[name.rpartition(" ")[2]].add(code)
    signs = {s.lower(): code for code, s in english.currency_symbols.items() if not s.isalpha()}
    names = {name: min(codes) if len(codes) == 1 else None for name, codes in named.items()}
    return names | signs | {code: code for code in in_use} | word_table("values.usual_currencies")
