"""What a date or an amount is worth, in a form that can be sorted and summed."""

from relgraph.dates import iso_date
from relgraph.records import Value
from relgraph.text.values.amounts import money, number


def value_of(kind: str, text: str) -> Value:
    """Return the value of a filler of some type, if it has just one.

    >>> value_of("PERCENT", "18.7 pct"), value_of("NUMBER", "two dozen"), value_of("ORG", "3M")
    (18.7, 24, None)
    """
    match kind:
        case "DATE":
            return iso_date(text)
        case "MONEY":
            return money(text)
        case "PERCENT" | "NUMBER" | "CARDINAL":
            return number(text)
    return None
