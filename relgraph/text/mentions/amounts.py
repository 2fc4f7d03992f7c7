"""Find sums of money and percentages by their form. The tagger leaves out signs and units."""

from collections.abc import Iterator

from relgraph.text.mentions.mention import Mention
from relgraph.text.parsing.parse import Sentence
from relgraph.text.values.amounts import PERCENT, SCALES, is_currency

_BETWEEN = ("to", "-", "–")


def find_amounts(sentence: Sentence) -> Iterator[Mention]:
    words, end = sentence.words, 0
    for first, tag in enumerate(sentence.tags):
        if tag != "CD" or first < end:
            continue
        end = _end_of_number(sentence, first)
        if words[end : end + 2] == ["per", "cent"]:
            yield Mention(first, end + 2, "PERCENT", "value")
        elif PERCENT.intersection(words[end : end + 1]):
            yield Mention(first, end + 1, "PERCENT", "value")
        else:
            sign, unit = _sign_before(sentence, first), _unit_after(sentence, end)
            if sign or unit:
                end += unit + _rate(sentence, end + unit)
                yield Mention(first - sign, end, "MONEY", "value")


def _end_of_number(sentence: Sentence, first: int) -> int:
    """A range is one mention, so that half of it is not taken for the amount."""
    words, tags, end = sentence.words, sentence.tags, first + 1
    while end < len(words):
        if tags[end] == "CD" or words[end].lower() in SCALES:
            end += 1
        elif words[end] in _BETWEEN and end == first + 1 and tags[end + 1 : end + 2] == ["CD"]:
            end += 2
        else:
            break
    return end


def _sign_before(sentence: Sentence, first: int) -> int:
    """Return how many words the currency has in "$5", "Rs. 5" or "EUR 5"."""
    for length in (1, 2)[:first]:
        sign = "".join(sentence.words[first - length : first])
        if not (sign.isalpha() and sign.islower()) and len(sign) < 5 and is_currency([sign]):
            return length
    return 0


def _unit_after(sentence: Sentence, end: int) -> int:
    """Return how many words the currency has in "5 Swiss francs". "Pounds of" are a weight."""
    words, tags = sentence.words, sentence.tags
    start = end + (words[end : end + 1] == ["-"])
    for last in range(min(start + 3, len(words)), start, -1):
        is_weight = sentence.lemmas[last - 1 : last + 1] == ["pound", "of"]
        if tags[last - 1][0] in "N$S" and not is_weight and is_currency(words[start:last]):
            return last - end
    return 0


def _rate(sentence: Sentence, end: int) -> int:
    """The amount of "$5 a share" is no total."""
    is_rate = sentence.words[end : end + 1] in (["a"], ["an"], ["per"])
    tags = sentence.tags[end + 1 : end + 3] if is_rate else []
    return 2 if tags[:1] == ["NN"] else 3 * (tags == ["JJ", "NN"])
