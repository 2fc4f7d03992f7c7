"""Mend where names start and end. The tagger cuts titles short, and takes in people's posts."""

from relgraph.text.english.gazetteer import gazetteer
from relgraph.text.english.lists import word_list
from relgraph.text.english.nouns import is_a_word, noun_classes
from relgraph.text.english.words import (
    HONORIFICS,
    OFFICES,
    ORG_HEADS,
    SENTENCE_OPENERS,
    SMALL_WORDS,
)
from relgraph.text.mentions.dates import CALENDAR
from relgraph.text.mentions.mention import UNTYPED, Mention
from relgraph.text.parsing.parse import Sentence

_JOINTS = [joint.split() for joint in ("of the", "for the", "of", "for")]
_TITLE_JOINTS = [joint.split() for joint in ("in the", "on the", "in", "the", "' n '")]
_FRESH_START = word_list("mentions.fresh_start")
_AFTER_SUBJECT = word_list("mentions.after_subject")
_NOT_IN_NAMES = word_list("mentions.not_in_names")
_AFTER_AMOUNT = word_list("mentions.after_amount")
_PRAISE = word_list("mentions.praise")
_HYPHENATED = ("ORG", "FAC", UNTYPED)


def mend_extents(sentence: Sentence, mentions: list[Mention]) -> list[Mention]:
    """Widen and trim names in place, and return the mentions that none has swallowed."""
    tokens = sentence.words
    if sum(map(str.islower, tokens)) < 2:  # in a heading, capitals say nothing
        return mentions
    owner = {token: m for m in mentions for token in range(m.first, m.end)}
    for mention in mentions:
        is_title = " " in tokens[mention.first]
        if mention.form == "name" and owner[mention.first] is mention and not is_title:
            _drop_post(sentence, mention)
            if not _is_person(sentence, mention) and mention.label != "NATIONALITY":
                _widen(sentence, mention, owner)
                owner |= dict.fromkeys(range(mention.first, mention.end), mention)
    return [mention for mention in mentions if owner[mention.first] is mention]


def _widen(sentence: Sentence, name: Mention, owner: dict[int, Mention]) -> None:
    length = name.end - name.first
    while more := _words_before(sentence, name, owner):
        name.first -= more
    while more := _words_after(sentence, name, owner):
        name.end += more
    if name.end - name.first > length and name.label in ("PERSON", "PLACE", "LANGUAGE"):
        name.label = UNTYPED  # the tagger saw only a piece


def _is_person(sentence: Sentence, mention: Mention) -> bool:
    name = sentence.words[mention.first : mention.end]
    return mention.label == "PERSON" and not gazetteer().is_ordinary(name[-1])


def _drop_post(sentence: Sentence, mention: Mention) -> None:
    """The name in "Widow Ann Lee" and "MP Ann Lee" starts at the given name."""
    name, known = sentence.words[mention.first : mention.end], gazetteer()
    if mention.label not in ("PERSON", UNTYPED) or known.is_ordinary(name[-1]):
        return
    for count, word in enumerate(name[:-1]):
        follows_letters = count and name[count - 1].isupper() and word.istitle()
        if word.lower() in known.given_names or (follows_letters and count > 1):
            mention.first += count
            return
        is_letters = word.isupper() and word.isalpha() and 1 < len(word) < 5
        if not (is_letters or known.is_ordinary(word)):
            return


def _is_loose_word(sentence: Sentence, token: int, owner: dict[int, Mention]) -> bool:
    """Whether a capitalised word is in no name, and is not the post of one."""
    word = sentence.words[token]
    lower = word.lower().rstrip(".")
    return (
        token not in owner
        and word[0].isupper()
        and word.isalpha()
        and not (lower in SMALL_WORDS or lower in OFFICES or lower in HONORIFICS)
        and word not in SENTENCE_OPENERS
        and noun_classes().get(sentence.lemmas[token]) != "person"
        and not CALENDAR.fullmatch(word)
    )


def _is_ordinary(sentence: Sentence, mention: Mention) -> bool:
    """Whether a name could be the tail of another: "Magic", "English Studies"."""
    name = sentence.words[mention.first : mention.end]
    return mention.form == "name" and (
        mention.label == "LANGUAGE"
        or all(word[0].isupper() and gazetteer().is_ordinary(word) for word in name)
    )


def _words_before(sentence: Sentence, name: Mention, owner: dict[int, Mention]) -> int:
    tokens, before = sentence.words, name.first - 1
    if before < 0:
        return 0
    is_subject = not _AFTER_SUBJECT.isdisjoint(tokens[name.end : name.end + 1])
    if _is_loose_word(sentence, before, owner):
        if before and tokens[before - 1] not in _FRESH_START:
            return int(name.label != "PLACE" or _is_ordinary(sentence, name))
        # Every sentence starts with a capital, so only "Easy Pickings is ..." counts.
        is_part = sentence.heads[before] in range(name.first, name.end)
        is_word = sentence.tags[before][0] in "JNC" and tokens[before].lower() not in _NOT_IN_NAMES
        return int(is_subject and is_part and is_word and name.label != "PLACE")
    if before and sentence.spans[before - 1][1] + 1 == sentence.spans[name.first][0]:
        first = tokens[before - 1]  # "Metro-Vale", but not "Oslo-Bergen"
        is_part = before - 1 not in owner or owner[before - 1].label in _HYPHENATED
        if tokens[before] == "-" and first.istitle() and is_part and name.label in _HYPHENATED:
            return name.first - (owner[before - 1].first if before - 1 in owner else before - 1)
    for joint in _JOINTS + _TITLE_JOINTS if _is_ordinary(sentence, name) else ():
        word = name.first - len(joint) - 1
        if word >= 0 and tokens[word + 1 : name.first] == joint:
            # "the Center for Fine Arts"; and with a singular verb, "Lords of Winter" is one thing.
            opens = is_subject and sentence.tags[0] == "NNS" and 0 not in owner
            return (name.first - word) * (_is_loose_word(sentence, word, owner) if word else opens)
    return 0


def _is_a_member(sentence: Sentence, name: Mention, body: Mention) -> bool:
    """Unlike the "Annual Journal of the Law Society", the "Vale Lions of the Ice League" is two."""
    last = sentence.words[name.end - 1].lower()
    is_part = last in ORG_HEADS or noun_classes().get(last) in ("org", "work", "place")
    is_body = sentence.words[body.end - 1].lower() in ORG_HEADS
    return name.end - name.first > 1 and is_body and not is_part


def _words_after(sentence: Sentence, name: Mention, owner: dict[int, Mention]) -> int:
    tokens, tags, end = sentence.words, sentence.tags, name.end
    if end + 1 >= len(tokens) or name.label == "PLACE":
        return 0
    if tokens[end : end + 3] == ["of", "the", "Year"]:
        return 3
    if tokens[end].istitle() and end not in owner and _PRAISE & {*tokens[name.first : end]}:
        return 1  # "Best Director" is no post
    if tokens[end].isdigit() and len(tokens[end]) < 4 and name.label != "PERSON":  # "Night Racer 2"
        is_alone = end not in owner or owner[end].end == end + 1
        counts = tags[end + 1].startswith(("NN", "JJ", "CD")) or tokens[end + 1] in _AFTER_AMOUNT
        return int(is_alone and not counts)
    return _phrase_after(sentence, name, owner)


def _phrase_after(sentence: Sentence, name: Mention, owner: dict[int, Mention]) -> int:
    tokens, end = sentence.words, name.end
    joints = _JOINTS + _TITLE_JOINTS * _is_ordinary(sentence, name)
    joint = next((joint for joint in joints if tokens[end : end + len(joint)] == joint), None)
    if not joint or end + len(joint) >= len(tokens) or not is_a_word(tokens[end - 1]):
        return 0
    start = end + len(joint)
    tail = owner.get(start)
    if joint[0] == "for" and "for" in tokens[name.first : end]:
        return 0  # "the Award for Best Film for Salt"
    if joint == ["of", "the"] and tail and _is_a_member(sentence, name, tail):
        return 0
    if joint == ["for", "the"] and tail and sentence.deps[tail.end - 1] == "compound":
        return 0  # "Vale Games for the Android market"
    if joint in _TITLE_JOINTS and tail and tail.label == "PLACE":
        return 0
    if tail:
        return (tail.end - end) * _is_ordinary(sentence, tail)
    return (start + 1 - end) * _is_loose_word(sentence, start, owner)
