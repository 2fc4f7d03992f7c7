"""Find what a sentence mentions: the tagger's names, mended, and the ones that it misses."""

import re
from collections.abc import Iterator
from itertools import chain

from relgraph.text.english.gazetteer import gazetteer
from relgraph.text.english.lists import word_list
from relgraph.text.english.nouns import is_a_word, noun_classes
from relgraph.text.english.words import (
    HONORIFICS,
    LEGAL_FORMS,
    OFFICES,
    PRONOUNS,
    RELATIVES,
)
from relgraph.text.mentions.amounts import find_amounts
from relgraph.text.mentions.dates import CALENDAR, find_dates, outranks
from relgraph.text.mentions.extents import mend_extents
from relgraph.text.mentions.joins import join_neighbours
from relgraph.text.mentions.labelling import type_by_words
from relgraph.text.mentions.mention import TYPE_OF_LABEL, UNTYPED, VALUE_LABELS, Mention, head_of
from relgraph.text.parsing.parse import SUBJECTS, Sentence
from relgraph.text.parsing.titles import TITLE

_DURATION = word_list("mentions.duration")
_EDGE_WORDS = word_list("mentions.edge_words")
_CONNECTORS = word_list("mentions.connectors")
_NAMING = SUBJECTS | {"poss"}
_COINED = re.compile(r"[a-z\d]+[A-Z][a-z]\w*|\w\w+\.(?:com|org|net|io)")  # eBay, 23andMe
_RESTRICTING = frozenset(["prep", "compound", "nmod", "appos", "poss", "nummod", "relcl", "acl"])


def find_mentions(sentence: Sentence) -> list[Mention]:
    """Return mentions in order. They do not overlap."""
    owner: list[Mention | None] = [None] * len(sentence.words)

    def claim(mention: Mention) -> None:
        owner[mention.first : mention.end] = [mention] * (mention.end - mention.first)

    for mention in _tagged(sentence):
        claim(mention)
    for mention in chain(find_dates(sentence), find_amounts(sentence)):
        overlapped = {other for other in owner[mention.first : mention.end] if other}
        if not any(outranks(other, mention) for other in overlapped):
            for other in overlapped:
                if other.label == mention.label != "DATE":  # the tagger's has "about" or "under"
                    mention.first = min(mention.first, other.first)
                owner[other.first : other.end] = [None] * (other.end - other.first)
            claim(mention)
    for mention in _untagged(sentence, owner):
        claim(mention)

    mentions = join_neighbours(sentence, [m for m in dict.fromkeys(owner) if m])
    mentions = mend_extents(sentence, mentions)
    for mention in mentions:
        following = sentence.words[mention.end : mention.end + 1]
        if following and following[0].rstrip(".") in LEGAL_FORMS and not owner[mention.end]:
            mention.end += 1  # "Next plc"
        claim(mention)
        mention.head = head_of(sentence, mention)
        if mention.form == "name":
            type_by_words(sentence, mention)
    mentions = [mention for mention in mentions if not _is_scrap(sentence, mention)]
    for first, end, label in sentence.listed:
        mentions = _with_listed(sentence, mentions, Mention(first, end, label))
        owner[first:end] = [mentions[-1]] * (end - first)
    mentions += _references(sentence, owner)
    return sorted(mentions, key=lambda mention: mention.first)


def _with_listed(sentence: Sentence, mentions: list[Mention], listed: Mention) -> list[Mention]:
    """A name of the user's list takes the place of the tagger's, unless it is part of a longer."""
    overlapped = [each for each in mentions if each.first < listed.end and listed.first < each.end]
    for other in overlapped:
        covers = other.first <= listed.first and listed.end <= other.end
        is_longer = covers and (other.first, other.end) != (listed.first, listed.end)
        inside = sum(other.first <= first and end <= other.end for first, end, _ in sentence.listed)
        if is_longer and inside == 1 and other.form == "name":
            return mentions
    listed.head, listed.sure = head_of(sentence, listed), listed.label != UNTYPED
    if not listed.sure:
        listed.label = next((each.label for each in overlapped if each.form == "name"), UNTYPED)
        type_by_words(sentence, listed)
    return [*(each for each in mentions if each not in overlapped), listed]


def _is_scrap(sentence: Sentence, mention: Mention) -> bool:
    """What is no name: "javelin thrower", a stray "Corp", the "Lit" of "(Lit: ...)", "a BA"."""
    name = sentence.words[mention.first : mention.end]
    if mention.form != "name":
        return False
    if "".join(name).islower() and is_a_word(name[-1]) and not "".join(sentence.words).islower():
        return mention.label != "NATIONALITY"
    if len(name) > 1:
        return False
    before, word, after = ["", *sentence.words, ""][mention.first : mention.first + 3]
    is_countable = before in ("a", "an") and sentence.deps[mention.first] in ("dobj", "pobj")
    return (
        word.lower().rstrip(".") in LEGAL_FORMS
        or (before == "(" and after == ":")
        or (is_countable and word.isupper() and len(word.replace(".", "")) < 4)
    )


def _tagged(sentence: Sentence) -> Iterator[Mention]:
    tokens = sentence.words
    for first, end, label in sentence.entities:
        label = TYPE_OF_LABEL.get(label, label)
        if label == TITLE:
            yield Mention(first, end, "WORK", sure=" " in tokens[first])
        elif label in VALUE_LABELS:
            label = _value_label(tokens[first:end], label)
            if label not in ("CARDINAL", "ORDINAL") or tokens[first][0].isdigit():
                yield Mention(first, end, label, "value")
        else:
            first, end = _trimmed(tokens, first, end, label)
            if first < end and not (end - first == 1 and _is_office(tokens[first])):
                yield Mention(first, end, label)


def _value_label(value: list[str], label: str) -> str:
    if label == "DATE" and len(value) == 1 and value[0].isdigit() and len(value[0]) < 3:
        return "CARDINAL"  # "aged 79"
    return "DURATION" if label == "DATE" and _DURATION.intersection(value) else label


def _trimmed(tokens: list[str], first: int, end: int, label: str) -> tuple[int, int]:
    while first < end and tokens[first] in _EDGE_WORDS:
        first += 1
    if first == 0 and tokens[0] == "The" and end > 2 and label != "WORK":
        first = 1
    while first < end and tokens[end - 1] in _EDGE_WORDS:
        end -= 1
    # "Acme CEO" and "Vice President" end in an office, which is a word of the rule.
    may_have_office = label not in ("PERSON", "NATIONALITY", "WORK", "PLACE", UNTYPED)
    while may_have_office and first < end and _is_office(tokens[end - 1]):
        end -= 1
    return first, end


def _is_office(word: str) -> bool:
    return word.lower() in OFFICES


def _is_bare_and_unknown(sentence: Sentence, token: int) -> bool:
    """A noun in no dictionary, with no word in front, names something: "bought parcelnest"."""
    return (
        sentence.tags[token][0] == "N"
        and sentence.deps[token] in _NAMING | {"dobj"}
        and token not in sentence.heads[:token]
        and sentence.words[token + 1 : token + 2] != ["-"]
        and not any(map(is_a_word, (sentence.words[token], sentence.lemmas[token])))
    )


def _untagged(sentence: Sentence, owner: list[Mention | None]) -> list[Mention]:
    """Runs of proper nouns that the tagger passed over."""
    tokens, tags, classes = sentence.words, sentence.tags, noun_classes()

    def is_free_name(i: int) -> bool:
        word = tokens[i]
        if not owner[i] and _COINED.fullmatch(word):
            return True
        if owner[i] or not word[0].isalpha() or word == "I":
            return False
        if word.islower() or (i == 0 and tags[i] in ("NN", "NNS")):
            return _is_bare_and_unknown(sentence, i)
        if tags[i] in ("NNP", "NNPS"):
            return not (_is_office(word) or CALENDAR.fullmatch(word))
        if word.isupper() and 2 < len(word) < 7 and not _is_office(word):
            return tags[i][0] != "V" or tokens[i - 1] in ("(", "to")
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
        is_bare_object = sentence.deps[index - 1] == "dobj" and tags[first - 1][0] == "V"
        names_someone = sentence.deps[index - 1] in _NAMING or is_bare_object
        is_common = index - first == 1 and last in classes and tokens[first - 1].lower() == "the"
        # "a Civil Engineer", "Artistic Director"
        is_office = index < len(tokens) and _is_office(tokens[index]) and tokens[index].istitle()
        is_office = is_office and all(map(gazetteer().is_ordinary, tokens[first:index]))
        if not (is_title and not names_someone) and not is_common and not is_office:
            mentions.append(Mention(first, index, UNTYPED))
    return mentions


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
            # "The firm, founded in 1990," is not narrowed, as "the firm founded in 1990" is.
            is_set_off = sentence.words[index + 1 : index + 2] == [","] and all(
                sentence.deps[i] != "appos" for i in below
            )
            if (
                index
                and sentence.words[index - 1].lower() in ("the", "this")
                and not any(owner[index - 1 : index + 2])
                and sentence.deps[index] not in ("compound", "appos", "attr", "nmod", "amod")
                and not any(
                    sentence.deps[i] in _RESTRICTING and not (i > index and is_set_off)
                    for i in below
                )
            ):
                references.append(Mention(index - 1, index + 1, "", "description", index))
    return references
