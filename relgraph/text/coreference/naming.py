"""Clauses that say what their subject is called."""

from relgraph.text.links.linked_tree import Link
from relgraph.text.links.tree import CLAUSE
from relgraph.text.mentions.mention import Mention
from relgraph.text.parsing.parse import Sentence

# By verb, the link to the name.
_NAME_LINKS = {
    **dict.fromkeys(["rename", "rebrand"], ("as", "to", "obj", "is", CLAUSE)),
    **dict.fromkeys(
        ["know", "bear", "form", "found", "incorporate", "establish", "register", "trade"], ("as",)
    ),
    "change": ("to",),
}


def name_given(
    sentence: Sentence, subject: Mention, mentions: list[Mention], links: list[Link]
) -> Mention | None:
    """The name in "The firm was renamed Acme" and "It changed its name to Acme"."""
    names = {m.head: m for m in mentions if m.form == "name" and m.first > subject.first}
    verbs = [
        head for head, link, below in links if below == subject.head and link in ("subj", "obj")
    ]
    for verb in sorted(verbs, reverse=True):  # the last name is the one in use
        lemma = sentence.lemmas[verb]
        if lemma == "change" and "name" not in sentence.lemmas[verb : verb + 4]:
            continue
        for head, link, below in links:
            if (
                head in (verb, subject.head)
                and link in _NAME_LINKS.get(lemma, ())
                and below in names
            ):
                return names[below]
    return None
