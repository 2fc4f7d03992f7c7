"""Find what a sentence mentions: the tagger's names, mended, and the ones that it misses."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from typing import Literal

from relgraph.text.lexicon import lexicon
from relgraph.text.nouns import noun_classes
from relgraph.text.parse import Sentence
from relgraph.text.titles import NAME, TITLE
from relgraph.text.words import (
    HONORIFICS,
    LEGAL_FORMS,
    OFFICES,
    ORG_HEADS,
    PLACE_HEADS,
    PRONOUNS,
    RELATIVES,
    TITLE_JOINERS,
    words,
)

Form = Literal["name", "value", "pronoun", "relative", "description"]

UNTYPED = NAME
TYPE_OF_LABEL = {
    "GPE": "PLACE",
    "LOC": "PLACE",
    "NORP": "NATIONALITY",
    "PER": "PERSON",
    "WORK_OF_ART": "WORK",
}
VALUE_LABELS = words("DATE TIME MONEY PERCENT QUANTITY CARDINAL ORDINAL DURATION")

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
_DURATION = words("days weeks months years decades hours old age aged annual daily weekly")
_EDGE_WORDS = words("the a an 's ' \" , . - – — : ; ( ) and of by in for at")
_CONNECTORS = words("& - de van von der la le del di da bin al")
_CALENDAR = re.compile(rf"{_MONTH}|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day")
_SECOND_HALVES = words("co company sons associates partners trust loan")
_NAMING = words("nsubj nsubjpass poss")
_COINED = re.compile(r"[a-z\d]+[A-Z][a-z]\w*|\w\w+\.(?:com|org|net|io)")  # eBay, 23andMe
_RESTRICTING = words("prep compound nmod appos poss nummod relcl acl")


@dataclass(slots=True, eq=False)
class Mention:
    first: int
    end: int  # the token after the last
    label: str
    form: Form = "name"
    head: int = 0
    sure: bool = False  # the words themselves give the type
    hint: str = UNTYPED  # the type that word lists suggest

    def span(self, sentence: Sentence) -> tuple[int, int]:
        return sentence.spans[self.first][0], sentence.spans[self.end - 1][1]


def find_mentions(sentence: Sentence) -> list[Mention]:
    """Return mentions in order. They do not overlap."""
    owner: list[Mention | None] = [None] * len(sentence.words)

    def claim(mention: Mention) -> None:
        owner[mention.first : mention.end] = [mention] * (mention.end - mention.first)

    for mention in _tagged(sentence):
        claim(mention)
    for mention in _dates(sentence):
        overlapped = {other for other in owner[mention.first : mention.end] if other}
        if not any(_outranks(other, mention) for other in overlapped):
            for other in overlapped:
                owner[other.first : other.end] = [None] * (other.end - other.first)
            claim(mention)
    for mention in _untagged(sentence, owner):
        claim(mention)

    mentions = _join_neighbours(sentence, [m for m in dict.fromkeys(owner) if m])
    for mention in mentions:
        following = sentence.words[mention.end : mention.end + 1]
        if following and following[0].rstrip(".") in LEGAL_FORMS and not owner[mention.end]:
            mention.end += 1  # "Next plc"
        claim(mention)
        mention.head = _head(sentence, mention)
        if mention.form == "name":
            _type_by_words(sentence, mention)
    mentions = [mention for mention in mentions if not _is_scrap(sentence, mention)]
    mentions += _references(sentence, owner)
    return sorted(mentions, key=lambda mention: mention.first)


def _is_scrap(sentence: Sentence, mention: Mention) -> bool:
    """A "Corp" on its own is what is left of a name."""
    word = sentence.words[mention.first].lower().rstrip(".")
    return mention.end == mention.first + 1 and word in LEGAL_FORMS


def _tagged(sentence: Sentence) -> list[Mention]:
    mentions = []
    tokens = sentence.words
    for first, end, label in sentence.entities:
        if label == TITLE:
            mentions.append(Mention(first, end, "WORK", sure=" " in tokens[first]))
            continue
        label = TYPE_OF_LABEL.get(label, label)
        if label == "DATE" and end == first + 1 and tokens[first].isdigit():
            label = "DATE" if len(tokens[first]) > 2 else "CARDINAL"  # "aged 79"
        if label in ("DATE", "CARDINAL") and end == first + 1 and _looks_like_name(sentence, first):
            label = UNTYPED
        if label in VALUE_LABELS:
            if label == "DATE" and _DURATION.intersection(tokens[first:end]):
                label = "DURATION"
            if label not in ("CARDINAL", "ORDINAL") or tokens[first][0].isdigit():
                mentions.append(Mention(first, end, label, "value"))
            continue
        while first < end and tokens[first] in _EDGE_WORDS:
            first += 1
        if first == 0 and tokens[0] == "The" and end > 2 and label != "WORK":
            first = 1
        while first < end and tokens[end - 1] in _EDGE_WORDS:
            end -= 1
        # "Acme CEO" and "Vice President" end in an office, which is a word of the rule.
        if label not in ("PERSON", "NATIONALITY", "WORK", "PLACE", UNTYPED):
            while first < end and _is_office(tokens[end - 1]):
                end -= 1
            if end - first > 2 and _is_office(tokens[first]) and tokens[first + 1] == "of":
                first += 2 + (tokens[first + 2] == "the")
        if tokens[end : end + 1] == [":"] and label in ("NATIONALITY", "LANGUAGE"):
            continue  # "(Russian: ...)"
        if label == "PERSON" and end - first > 1 and _is_title(tokens[first:end]):
            first += 1
        if first < end and not (end - first == 1 and _is_office(tokens[first])):
            mentions.append(Mention(first, end, label))
    return mentions


def _is_title(name: list[str]) -> bool:
    """Whether the first word is no part of the name: "actor Bo", "Clerk Ann Lee"."""
    known = lexicon()
    is_whole = len(name) > 2 and name[1].lower() in known.given_names
    return noun_classes().get(name[0]) == "person" or (is_whole and known.is_ordinary(name[0]))


def _is_office(word: str) -> bool:
    return word.lower() in OFFICES


def _looks_like_name(sentence: Sentence, token: int) -> bool:
    word = sentence.words[token]
    is_proper = sentence.tags[token] == "NNP" and word.istitle() and word.isalpha()
    return is_proper and not _CALENDAR.fullmatch(word) and sentence.deps[token] in _NAMING


def _dates(sentence: Sentence) -> list[Mention]:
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


def _outranks(other: Mention, date: Mention) -> bool:
    """A bare year may be part of a name or an amount; a full date never is."""
    if date.end - date.first > 1 or other.label in ("DATE", "CARDINAL", "DURATION"):
        return False
    return other.end - other.first > 1 or (other.form == "name" and other.label == "WORK")


def _untagged(sentence: Sentence, owner: list[Mention | None]) -> list[Mention]:
    """Runs of proper nouns that the tagger passed over."""
    tokens, tags, classes = sentence.words, sentence.tags, noun_classes()

    def is_free_name(i: int) -> bool:
        word = tokens[i]
        if not owner[i] and _COINED.fullmatch(word):
            return True
        if owner[i] or word.islower() or not word[0].isalpha() or word == "I":
            return False
        if tags[i] in ("NNP", "NNPS"):
            return not (_is_office(word) or _CALENDAR.fullmatch(word))
        if word.isupper() and 2 < len(word) < 7 and not _is_office(word):
            return tags[i][0] != "V" or tokens[i - 1] in ("(", "to")
        if i > 0 and sentence.deps[i] in _NAMING and tags[i][0] == "V" and tokens[i - 1] == ",":
            return True  # "In 2014, Get was sold"
        if i == 0 and tags[0] in ("NN", "NNS") and sentence.deps[0] in _NAMING:
            is_singular = tags[sentence.heads[0]] == "VBZ" or tokens[1:2] == ["was"]
            return word.lower() not in classes and (
                is_singular or sentence.lemmas[0] not in classes
            )
        return i > 0 and tags[i] in ("NN", "NNS", "JJ") and word.lower() not in classes

    mentions = []
    index = 0
    while index < len(tokens):
        first = index
        while index < len(tokens) and is_free_name(index):
            index += 1
            if index + 1 < len(tokens) and tokens[index] in _CONNECTORS and is_free_name(index + 1):
                index += 1
        if index == first:
            index += 1
            continue
        last = tokens[index - 1].lower()
        is_title = classes.get(last) == "person" or last.rstrip(".") in HONORIFICS
        names_someone = sentence.deps[index - 1] in _NAMING
        is_common = index - first == 1 and last in classes and tokens[first - 1].lower() == "the"
        # "a Civil Engineer", "Artistic Director"
        is_office = index < len(tokens) and _is_office(tokens[index]) and tokens[index].istitle()
        is_office = is_office and all(map(lexicon().is_ordinary, tokens[first:index]))
        if not (is_title and not names_someone) and not is_common and not is_office:
            mentions.append(Mention(first, index, UNTYPED))
    return mentions


def _join_neighbours(sentence: Sentence, mentions: list[Mention]) -> list[Mention]:
    """Join the pieces of one name: "Acme" + ", Inc.", "School" + "of Art", "Paris" + ", Texas"."""
    joined: list[Mention] = []
    for mention in mentions:
        if joined and (label := _joint_label(sentence, joined[-1], mention)):
            joined[-1].end, joined[-1].label = mention.end, label
        else:
            joined.append(mention)
    return joined


def _joint_label(sentence: Sentence, left: Mention, right: Mention) -> str | None:
    if left.form != "name" or right.form != "name" or right.first - left.end > 1:
        return None
    tokens = sentence.words
    between = tokens[left.end] if left.end < right.first else ""
    last = tokens[left.end - 1].lower()
    is_legal_form = tokens[right.first].lower().replace(".", "") in LEGAL_FORMS
    if is_legal_form and between in ("", ",", "&", ".") and right.end - right.first <= 2:
        return "ORG" if left.label != "PLACE" or not between else None
    if tokens[right.first].rstrip(".") in ("Jr", "Sr", "Esq", "II", "III") and between in ("", ","):
        return left.label if right.end - right.first == 1 else None
    *stem, form = (word.lower().rstrip(".") for word in tokens[right.first : right.end])
    if between == "of" and form in LEGAL_FORMS and " ".join(stem) in lexicon().places:
        return "ORG"  # "Union Bancorp of Ohio Inc"
    if between == "of" and last in ORG_HEADS and right.label != "PERSON":
        return "ORG" if left.end - left.first == 1 or right.label == UNTYPED else None
    if between in ("and", "&") and _ends_a_name(sentence, left, right):
        return "ORG"
    if between == ",":
        if "PLACE" not in (left.label, right.label):
            return None
        head = _head(sentence, right)
        others = {left.label, right.label} - {"PLACE"}
        dep = sentence.deps[head]
        region = " ".join(tokens[right.first : right.end])
        is_region = region.lower() in lexicon().places or (len(region) == 2 and region.isupper())
        if not others or (left.label == "PLACE" and is_region):
            is_listed = dep == "conj" and _goes_on_as_list(sentence, right)
            return None if is_listed or dep in ("nsubj", "nsubjpass") else "PLACE"
        is_doubtful = left.label in (UNTYPED, "PERSON", "ORG") and left.end - left.first == 1
        in_place = tokens[left.first - 1] in ("in", "near") and dep == "appos"
        return "PLACE" if is_doubtful and in_place else None
    if not between and sentence.deps[left.end - 1] == "compound":
        if right.label == "ORG" and left.label in ("ORG", "PERSON"):
            return "ORG"
        if left.label == "ORG" and right.label == "PLACE" and right.end - right.first == 1:
            return "ORG"
    if not between and UNTYPED in (left.label, right.label):
        label = right.label if left.label == UNTYPED else left.label
        if sentence.deps[left.end - 1] == "compound" and label != "NATIONALITY":
            return UNTYPED if label == left.label == "PLACE" else label
    return None


def _ends_a_name(sentence: Sentence, left: Mention, right: Mention) -> bool:
    """Whether what follows an "and" is no name on its own: "Bass and Co", "Bank and Trust"."""
    rest = [word.lower().rstrip(".") for word in sentence.words[right.first : right.end]]
    last = sentence.words[left.end - 1].lower().rstrip(".")
    if last in LEGAL_FORMS or len(rest) > 3:
        return False
    is_one_speaker = sentence.words[right.end : right.end + 2] == ["said", "it"]
    if is_one_speaker or (len(rest[0]) == 1 and len(last) < 3):
        return True
    is_generic = rest[-1] in ORG_HEADS | LEGAL_FORMS and all(
        word in LEGAL_FORMS or lexicon().is_ordinary(word) for word in rest
    )
    return rest[0] in _SECOND_HALVES or (
        is_generic and last not in ORG_HEADS and lexicon().is_ordinary(last)
    )


def _goes_on_as_list(sentence: Sentence, mention: Mention) -> bool:
    for index in range(mention.end, min(len(sentence.words) - 1, mention.end + 12)):
        word = sentence.words[index]
        if word in ("and", "or"):
            following = sentence.words[index + 1]
            return following[0].isupper() or following == "the"
        if word not in (",", "the") and not word[0].isupper():
            break
    return False


def _head(sentence: Sentence, mention: Mention) -> int:
    """The mention's token that is nearest the root."""
    heads = sentence.heads
    inside = range(mention.first, mention.end)
    tops = [i for i in inside if heads[i] not in inside or heads[i] == i]
    if len(tops) == 1:
        return tops[0]

    def depth(token: int) -> int:
        steps = 0
        while heads[token] != token and steps < len(heads):
            token, steps = heads[token], steps + 1
        return steps

    return min(reversed(tops), key=depth)


def _type_by_words(sentence: Sentence, mention: Mention) -> None:
    name = [word.lower().replace(".", "") for word in sentence.words[mention.first : mention.end]]
    name = " ".join(name).split() or [""]
    head = name[name.index("of") - 1] if "of" in name[1:] else name[-1]
    before = sentence.words[mention.first - 1].lower().rstrip(".") if mention.first else ""
    if mention.sure and name[-1] not in LEGAL_FORMS:
        return
    if len(name) > 1 and (head in ORG_HEADS or name[-1] in LEGAL_FORMS) and "," not in name[:-2]:
        mention.label, mention.sure = "ORG", True
    elif mention.label == "PLACE" and "," in name:
        mention.sure = True
    elif len(name) > 1 and head in PLACE_HEADS and mention.label != "ORG":
        mention.label, mention.sure = "PLACE", True
    elif before in HONORIFICS or name[0] in ("mr", "mrs", "ms", "dr") or name[-1] in ("jr", "sr"):
        mention.label, mention.sure = "PERSON", True
    elif " ".join(name) in lexicon().places and name[0] not in lexicon().given_names:
        mention.hint = "PLACE"
    elif _is_personal(name) and before != "the":
        mention.hint = "PERSON"


def _is_personal(name: list[str]) -> bool:
    """Whether a name is a given name and a surname."""
    known = lexicon()
    return (
        1 < len(name) < 5
        and name[0] in known.given_names
        and not known.is_ordinary(name[-1])
        and name[-1] not in known.places
        and TITLE_JOINERS.isdisjoint(name)
    )


def _references(sentence: Sentence, owner: list[Mention | None]) -> list[Mention]:
    """Pronouns, and phrases such as "the company" that point back to a name."""
    classes = noun_classes()
    references = []
    for index, tag in enumerate(sentence.tags):
        if owner[index]:
            continue
        word = sentence.words[index].lower()
        if tag[:3] == "PRP" and word in PRONOUNS:
            references.append(Mention(index, index + 1, "", "pronoun", index))
        elif tag[0] == "W" and word in RELATIVES:
            references.append(Mention(index, index + 1, "", "relative", index))
        elif tag in ("NN", "NNP") and classes.get(word) in ("org", "work", "thing"):
            below = [i for i, head in enumerate(sentence.heads) if head == index != i]
            if (
                index
                and sentence.words[index - 1].lower() in ("the", "this")
                and not owner[index - 1]
                and sentence.deps[index] not in ("compound", "appos", "attr", "nmod", "amod")
                and not any(sentence.deps[i] in _RESTRICTING for i in below)
            ):
                references.append(Mention(index - 1, index + 1, "", "description", index))
    return references
