"""Join the pieces that the tagger made of one name."""

from relgraph.text.english.gazetteer import gazetteer
from relgraph.text.english.lists import word_list
from relgraph.text.english.nouns import is_a_word
from relgraph.text.english.words import LEGAL_FORMS, OFFICES, ORG_HEADS, SENTENCE_OPENERS
from relgraph.text.mentions.dates import CALENDAR
from relgraph.text.mentions.mention import UNTYPED, Mention, head_of
from relgraph.text.parsing.parse import Sentence

_NO_NAME_STARTS = frozenset(
    ["advmod", "npadvmod", "prep", "mark", "advcl", "cc", "intj", "det", "poss", "csubj"]
)
_BEFORE_IS = (", also", "( )")
_SECOND_HALVES = word_list("mentions.second_halves")


def join_neighbours(sentence: Sentence, mentions: list[Mention]) -> list[Mention]:
    """Join the pieces of one name: "Acme" + ", Inc.", "School" + "of Art", "Paris" + ", Texas"."""
    joined: list[Mention] = []
    for mention in mentions:
        if joined and (label := _joint_label(sentence, joined[-1], mention)):
            joined[-1].end, joined[-1].label = mention.end, label
        else:
            joined.append(mention)
    return joined


def join_opening(sentence: Sentence, mentions: list[Mention]) -> list[Mention]:
    """All the capitals and numbers before "is" are one name: "Vega Server 2008 R2 is a system"."""
    tokens = sentence.words
    first = int(tokens[:1] == ["The"])
    plain = (i for i, word in enumerate(tokens) if word.islower() or word in (",", "(", ")", '"'))
    end = next(plain, 0)
    inside = [mention for mention in mentions if mention.first < end]
    names = [mention for mention in inside if mention.form == "name"]
    if not names or end - first not in range(2, 9) or inside[-1].end > end:
        return mentions
    is_defined = tokens[end] in ("is", "was") or " ".join(tokens[end : end + 2]) in _BEFORE_IS
    is_whole = names[0].first <= first and names[0].end == end
    if is_whole or not is_defined or sentence.deps[first] in _NO_NAME_STARTS:
        return mentions
    has_post = not OFFICES.isdisjoint(map(str.lower, tokens[first:end]))
    has_person = any(n.label == "PERSON" and not is_a_word(tokens[n.end - 1]) for n in names)
    has_date = any(map(CALENDAR.fullmatch, tokens[first:end]))
    if has_post or has_person or has_date or tokens[first] in SENTENCE_OPENERS:
        return mentions
    label = names[-1].label if names[-1].label in ("ORG", "WORK", "PRODUCT", "EVENT") else UNTYPED
    return [Mention(first, end, label), *mentions[len(inside) :]]


def _joint_label(sentence: Sentence, left: Mention, right: Mention) -> str | None:
    if left.form != "name" or right.form != "name" or right.first - left.end > 1:
        return None
    tokens = sentence.words
    if right.label == "ORG" and " " in tokens[right.first]:  # the text marked where it starts
        return None
    between = tokens[left.end] if left.end < right.first else ""
    last = tokens[left.end - 1].lower()
    is_legal_form = tokens[right.first].lower().replace(".", "") in LEGAL_FORMS
    if is_legal_form and between in ("", ",", "&", ".") and right.end - right.first <= 2:
        return "ORG" if left.label != "PLACE" or not between else None
    if tokens[right.first].rstrip(".") in ("Jr", "Sr", "Esq", "II", "III") and between in ("", ","):
        return left.label if right.end - right.first == 1 else None
    *stem, form = (word.lower().rstrip(".") for word in tokens[right.first : right.end])
    if between == "of" and form in LEGAL_FORMS and " ".join(stem) in gazetteer().places:
        return "ORG"  # "Union Bancorp of Ohio Inc"
    if between == "of" and last in ORG_HEADS and right.label != "PERSON":
        return "ORG" if left.end - left.first == 1 or right.label == UNTYPED else None
    if between in ("and", "&") and _ends_a_name(sentence, left, right):
        return "ORG"
    if between == ",":
        if "PLACE" not in (left.label, right.label):
            return None
        head = head_of(sentence, right)
        others = {left.label, right.label} - {"PLACE"}
        dep = sentence.deps[head]
        region = " ".join(tokens[right.first : right.end])
        is_region = region.lower() in gazetteer().places or (len(region) == 2 and region.isupper())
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
        halves = [word.lower() for word in tokens[left.first : right.end]]
        if (
            left.label == right.label != "NATIONALITY"
            and len(halves) == 2
            and gazetteer().places.isdisjoint(halves)
        ):
            return "PERSON" if left.label == "PERSON" else UNTYPED
    if between.isdigit() and sentence.heads[left.end - 1] == right.first:  # "the Vega 500 Cup"
        is_tail = right.end - right.first == 1 and is_a_word(tokens[right.first])
        return UNTYPED if is_tail and left.label != "NATIONALITY" else None
    if between == "the" and _is_epithet(sentence, left, right):
        return left.label
    if not between and left.label == UNTYPED and sentence.tags[right.first] == "IN":
        return UNTYPED  # "Sisters Against Time"
    if not between and UNTYPED in (left.label, right.label):
        label = right.label if left.label == UNTYPED else left.label
        if sentence.deps[left.end - 1] == "compound" and label != "NATIONALITY":
            return UNTYPED if label == left.label == "PLACE" else label
    return None


def _is_epithet(sentence: Sentence, left: Mention, right: Mention) -> bool:
    """As in "Olaf the Bold"."""
    is_one_word = right.end - left.first == 3 and left.label not in ("PLACE", "NATIONALITY")
    is_subject = sentence.deps[right.first] in ("nsubj", "nsubjpass", "compound")
    return is_one_word and not is_subject and gazetteer().is_ordinary(sentence.words[right.first])


def _ends_a_name(sentence: Sentence, left: Mention, right: Mention) -> bool:
    """Whether what follows an "and" is no name on its own: "Bass and Co", "Bank and Trust"."""
    rest = [word.lower().rstrip(".") for word in sentence.words[right.first : right.end]]
    last = sentence.words[left.end - 1].lower().rstrip(".")
    if last in LEGAL_FORMS or len(rest) > 3:
        return False
    following = sentence.words[right.end : right.end + 2]
    if following == ["said", "it"] or (len(rest[0]) == 1 and len(last) < 3) or rest[0] == last:
        return True
    if left.end - left.first == 1 and rest[1:] == ["co"]:  # "Vogt and Conant Co"
        return True
    is_modifier = sentence.heads[left.end - 1] == right.end - 1
    is_generic = (is_modifier or rest[-1] in ORG_HEADS | LEGAL_FORMS) and all(
        word in LEGAL_FORMS or gazetteer().is_ordinary(word) for word in rest
    )
    return rest[0] in _SECOND_HALVES or (
        is_generic and last not in ORG_HEADS and gazetteer().is_ordinary(last)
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
