"""Join the pieces that the tagger made of one name."""

from relgraph.text.english.gazetteer import gazetteer
from relgraph.text.english.words import LEGAL_FORMS, ORG_HEADS
from relgraph.text.mentions.mention import UNTYPED, Mention, head_of
from relgraph.text.names import GENERATIONS
from relgraph.text.parsing.parse import SUBJECTS, Sentence


def join_neighbours(sentence: Sentence, mentions: list[Mention]) -> list[Mention]:
    """Join the pieces of one name: "Acme" + ", Inc.", "School" + "of Art", "Paris" + ", Texas"."""
    joined: list[Mention] = []
    for mention in mentions:
        if joined and (label := _joint_label(sentence, joined[-1], mention)):
            joined[-1].end, joined[-1].label = mention.end, label
        else:
            joined.append(mention)
    return joined


def _joint_label(sentence: Sentence, left: Mention, right: Mention) -> str | None:
    """The type of the one name that two neighbours make, if they do."""
    tokens = sentence.words
    if left.form != "name" or right.form != "name" or right.first - left.end > 1:
        return None
    if right.label == "ORG" and " " in tokens[right.first]:  # the text marked where it starts
        return None
    between = tokens[left.end] if left.end < right.first else ""
    if label := _with_suffix(tokens[right.first : right.end], between, left.label):
        return label
    if between == "of" and tokens[left.end - 1].lower() in ORG_HEADS and right.label != "PERSON":
        return "ORG" if left.end - left.first == 1 or right.label == UNTYPED else None
    if between == ",":
        return "PLACE" if _is_place_in_region(sentence, left, right) else None
    is_compound = not between and sentence.deps[left.end - 1] == "compound"
    return _compound_label(left.label, right.label) if is_compound else None


def _with_suffix(suffix: list[str], between: str, label: str) -> str | None:
    is_legal_form = suffix[0].lower().replace(".", "") in LEGAL_FORMS and len(suffix) <= 2
    if is_legal_form and between in ("", ",", "&", "and", "."):
        return "ORG" if label != "PLACE" or not between else None
    is_generation = len(suffix) == 1 and suffix[0].lower().rstrip(".") in GENERATIONS
    return label if is_generation and between in ("", ",") else None


def _is_place_in_region(sentence: Sentence, left: Mention, right: Mention) -> bool:
    dep = sentence.deps[head_of(sentence, right)]
    region = " ".join(sentence.words[right.first : right.end])
    is_region = region.lower() in gazetteer().places or (len(region) == 2 and region.isupper())
    if left.label == "PLACE" and (right.label == "PLACE" or is_region):
        return dep not in SUBJECTS and not (dep == "conj" and _goes_on_as_list(sentence, right))
    is_doubtful = left.label in (UNTYPED, "PERSON", "ORG") and left.end - left.first == 1
    in_place = sentence.words[left.first - 1] in ("in", "near") and dep == "appos"
    return right.label == "PLACE" and is_doubtful and in_place


def _compound_label(left: str, right: str) -> str | None:
    if right == "ORG" and left in ("ORG", "PERSON"):
        return "ORG"
    label = right if left == UNTYPED else left
    if UNTYPED not in (left, right) or label == "NATIONALITY":
        return None
    return UNTYPED if label == left == "PLACE" else label


def _goes_on_as_list(sentence: Sentence, mention: Mention) -> bool:
    for index in range(mention.end, min(len(sentence.words) - 1, mention.end + 12)):
        word = sentence.words[index]
        if word in ("and", "or"):
            following = sentence.words[index + 1]
            return following[0].isupper() or following == "the"
        if word not in (",", "the") and not word[0].isupper():
            break
    return False
