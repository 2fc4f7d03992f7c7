"""Mend the attachments that the parser most often gets wrong around names."""

from itertools import pairwise

from relgraph.text.english.nouns import noun_classes
from relgraph.text.mentions.mention import UNTYPED, Mention
from relgraph.text.parsing.parse import SUBJECTS, Sentence

_MIXED_UP = {"PERSON", "ORG", UNTYPED}


def repair(sentence: Sentence, mentions: list[Mention]) -> None:
    """Change the sentence's heads, dependencies and lemmas in place."""
    if sentence.words[-1] == "." and sentence.deps[-1] != "ROOT":  # it may pass for part of "Inc."
        sentence.tags[-1], sentence.deps[-1] = ".", "punct"
    for left, right in pairwise(mentions):
        _restore_list(sentence, left, right)
        _restore_post(sentence, left, right)
    for token, (dep, head) in enumerate(zip(sentence.deps, sentence.heads, strict=True)):
        if dep in SUBJECTS and sentence.deps[head] in ("aux", "auxpass"):
            sentence.attach(token, sentence.heads[head], dep)
        is_bare = dep == "aux" and sentence.words[token] in ("did", "to")
        if (
            is_bare
            and sentence.words[head] == "found"
            and "auxpass" not in sentence.deps[token:head]
        ):
            sentence.lemmas[head] = "found"  # "did not found" is no form of "find"


def _restore_list(sentence: Sentence, left: Mention, right: Mention) -> None:
    """The parser may take "Pike Inc and Vale Group" for one name with a long modifier."""
    heads, deps = sentence.heads, sentence.deps
    is_inside = heads[left.head] in range(right.first, right.end)
    is_inside = is_inside and heads[right.head] not in range(left.first, left.end)
    is_modifier = deps[left.head] in ("nmod", "compound") and is_inside
    are_alike = left.label == right.label or {left.label, right.label} <= _MIXED_UP
    is_listed = sentence.words[left.end : right.first] in (["and"], [",", "and"])
    if is_modifier and is_listed and are_alike and deps[right.head] != "ROOT":
        heads[left.head], deps[left.head] = heads[right.head], deps[right.head]
        heads[right.head], deps[right.head] = left.head, "conj"


def _restore_post(sentence: Sentence, person: Mention, org: Mention) -> None:
    """In "Bo Li, treasurer, Acme Corp" the last comma stands for "of", and no one is Acme."""
    between, post = sentence.words[person.end : org.first], org.first - 2
    if (
        (person.label, org.label) == ("PERSON", "ORG")
        and len(between) in range(3, 10)
        and between[0] == between[-1] == ","
        and all(tag[0] in "NJC," for tag in sentence.tags[person.end : org.first])
        and noun_classes().get(sentence.words[post].lower()) == "person"
    ):
        sentence.attach(post, person.head, "appos")
        sentence.attach(org.head, post, "nmod")
