"""What a name's own words say of its type."""

from itertools import pairwise

from relgraph.text.english.gazetteer import gazetteer
from relgraph.text.english.words import (
    HONORIFICS,
    HONOUR_HEADS,
    LEGAL_FORMS,
    ORG_HEADS,
    PLACE_HEADS,
    TITLE_JOINERS,
)
from relgraph.text.mentions.mention import Mention
from relgraph.text.parsing.parse import Sentence


def type_by_words(sentence: Sentence, mention: Mention) -> None:
    name = [word.lower().replace(".", "") for word in sentence.words[mention.first : mention.end]]
    name = " ".join(name).split() or [""]
    head = next((word for word, after in pairwise(name) if after in ("of", "for")), name[-1])
    before = sentence.words[mention.first - 1].lower().rstrip(".") if mention.first else ""
    if mention.sure and name[-1] not in LEGAL_FORMS:
        return
    if len(name) > 1 and mention.label == "PLACE" and " ".join(name) in gazetteer().places:
        mention.hint = "PLACE"  # "Soviet Union"
    elif len(name) > 1 and (head in ORG_HEADS or name[-1] in LEGAL_FORMS) and "," not in name[:-2]:
        mention.label, mention.sure = "ORG", True
    elif len(name) > 1 and head in HONOUR_HEADS:
        mention.label = mention.hint = HONOUR_HEADS[head]
        mention.sure = True
    elif mention.label == "PLACE" and "," in name:
        mention.sure = True
    elif len(name) > 1 and head in PLACE_HEADS and mention.label != "ORG":
        mention.label, mention.sure = "PLACE", True
    elif before in HONORIFICS or name[0] in ("mr", "mrs", "ms", "dr") or name[-1] in ("jr", "sr"):
        mention.label, mention.sure = "PERSON", True
    elif " ".join(name) in gazetteer().places and name[0] not in gazetteer().given_names:
        mention.hint = "PLACE"
    elif _is_personal(name) and before != "the":  # the fast parser, and so the screen, needs this
        mention.hint = "PERSON"


def _is_personal(name: list[str]) -> bool:
    """Whether a name is a given name and a surname."""
    known = gazetteer()
    return (
        1 < len(name) < 5
        and name[0] in known.given_names
        and not known.is_ordinary(name[-1])
        and name[-1] not in known.places
        and TITLE_JOINERS.isdisjoint(name)
    )
