"""Mend the attachments that the parser most often gets wrong around names."""

from itertools import pairwise

from relgraph.text.mentions import Mention
from relgraph.text.nouns import noun_classes
from relgraph.text.parse import Sentence


def repair(sentence: Sentence, mentions: list[Mention]) -> None:
    """Change the sentence's heads and dependencies in place."""
    at = {mention.head: mention for mention in mentions}
    for left, right in pairwise(mentions):
        _restore_list(sentence, left, right)
    for mention in mentions:
        if mention.first and sentence.words[mention.first - 1] == ",":
            _restore_subject(sentence, mention)
            is_loose = sentence.deps[mention.head] in ("npadvmod", "dep")
            if is_loose and mention.form == "name" and sentence.heads[mention.head] in at:
                sentence.deps[mention.head] = "appos"
    for token, dep in enumerate(sentence.deps):
        if dep == "conj":
            _lower_partner(sentence, token, at)


def _restore_list(sentence: Sentence, left: Mention, right: Mention) -> None:
    """The parser may take "Pike Inc and Vale Group" for one name with a long modifier."""
    heads, deps = sentence.heads, sentence.deps
    is_modifier = deps[left.head] in ("nmod", "compound") and heads[left.head] == right.head
    is_listed = sentence.words[left.end : right.first] in (["and"], [",", "and"])
    if is_modifier and is_listed and left.label == right.label and deps[right.head] != "ROOT":
        heads[left.head], deps[left.head] = heads[right.head], deps[right.head]
        heads[right.head], deps[right.head] = left.head, "conj"


def _restore_subject(sentence: Sentence, mention: Mention) -> None:
    """In "After leaving Bonn, Ann Lee taught" the parser may take Ann Lee as listed with Bonn."""
    heads, deps = sentence.heads, sentence.deps
    if deps[mention.head] in ("conj", "appos") and mention.end < len(deps):
        verb = (
            heads[mention.end] if deps[mention.end] in ("aux", "auxpass", "advmod") else mention.end
        )
        below = {deps[token] for token, head in enumerate(heads) if head == verb}
        if deps[verb] == "ROOT" and verb >= mention.end and not below & {"nsubj", "nsubjpass"}:
            heads[mention.head] = verb
            deps[mention.head] = "nsubjpass" if "auxpass" in below else "nsubj"


def _lower_partner(sentence: Sentence, token: int, at: dict[int, Mention]) -> None:
    """In "is the son of Bo and his wife Ann", Ann is listed with Bo and not with the son."""
    heads, deps = sentence.heads, sentence.deps
    noun = heads[token]
    if noun in at or noun_classes().get(sentence.lemmas[noun]) != "person":
        return
    people = [head for head, mention in at.items() if mention.label == "PERSON"]
    is_named = any(
        head == token or (heads[head] == token and deps[head] == "appos") for head in people
    )
    objects = [head for head in people if deps[head] == "pobj" and heads[heads[head]] == noun]
    if is_named and objects and objects[-1] < token and deps[noun] in ("attr", "appos", "pobj"):
        heads[token] = objects[-1]
