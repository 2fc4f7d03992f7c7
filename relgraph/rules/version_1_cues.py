"""Read the weights of format 1, whose cues were English sentences."""

import re
from collections.abc import Mapping

_ROLE = r"(?:role )?(\d|either)(?: role)?"
_ITEM = r"(@\w+|\S+\.[nvar])"
_STEPS = r"((?:[<>]\S+ ?)*?)"
# The first sentence that fits counts.
_SENTENCES = {
    "any match": "any_match",
    "no path": "no_path",
    "path through a name": "through_a_name",
    "a filler seems to be of another type": "surely_of_another_type",
    "a name has no capital letter": "name_in_lower_case",
    "a person's name has an article": "person_with_article",
    "a person is a part that someone plays": "fictional_character",
    "one noun describes both names": "one_noun_for_both",
    "both names are listed under a plural": "both_under_a_plural",
    "both names have the same link to one word": "same_link_for_both",
    "the verb's object is only a part of the name": "object_is_a_part",
    "path through a plan or an offer": "through_a_plan",
    "the verb's object is someone else of the name's": "object_is_a_relative",
    "a name with 's is linked as an object": "possessive_as_object",
    "in a heading": "in_a_heading",
    "in a headline that says more than who did what": "in_a_crowded_headline",
    "path through a name that could fill a role": "through_a_possible_filler",
    "the word beside one role has another name for the other": "other_filler_is_nearer",
    rf"{_ROLE} follows (.*)": "follows",
    rf"{_ROLE} precedes (.*)": "precedes",
    rf"another like {_ROLE} stands between": "same_type_between",
    r"(.*) stands between": "between",
    r"path of (\d+) links": "path_length",
    r"path through (\S+)": "link",
    r"links (.*)": "links",
    r"first link (\S+)": "first_link",
    r"last link (\S+)": "last_link",
    rf"path has ([<>]\S+) {_ITEM}": "link_to",
    rf"path has {_ITEM} ([<>]\S+)": "link_from",
    rf"path has {_ITEM}": "path_has",
    r"path has (\S+)": "path_detail",
    rf"{_ROLE} is tagged (\S+)": "tagged",
    rf"{_ROLE} is surely (\S+)": "surely",
    rf"{_ROLE} is in front of a noun, and no title": "unmarked_modifier",
    rf"{_ROLE} is an unresolved '(.*)'": "unresolved",
    rf"{_ROLE} is an earlier name's '(.*)'": "resolved",
    rf"{_ROLE} is made of ordinary words": "ordinary_words",
    rf"{_ROLE} is plainly a person": "plainly_a_person",
    rf"{_ROLE} is only the owner of an object": "only_owns_the_object",
    rf"{_ROLE} is (\S+) of (\d) words": "name_shape",
    rf"{_ROLE} is at (\S+) (\S+) and not (\S+)": "detour",
    rf"{_ROLE} is a (.*)": "described_as",
    rf"{_ROLE} is some (\S+)": "noun_class",
    rf"{_ROLE} is named (.*)": "name_has",
    r"under (\d+) words apart ?(\w*)": "words_apart",
    r"(\S+) for (\S+)": "mistyped",
    rf"(\S+) {_STEPS} (\S+)": "typed_links",
}
_CUES = [(re.compile(sentence, re.DOTALL), symbol) for sentence, symbol in _SENTENCES.items()]
_KIND = re.compile(rf"kind: ({_ROLE}(?: in (.*)|( .*))?)", re.DOTALL)


def upgraded_weights(weights: Mapping[str, float]) -> dict[str, float]:
    """Return the weights under today's keys. A sentence that was no cue never had an effect.

    >>> upgraded_weights({"cue: role 1 follows born in": 0.4, "cue: a typo": 1.0})
    {'follows(1, born in)': 0.4}
    """
    return {key: weight for old, weight in weights.items() if (key := _key(old))}


def _key(old: str) -> str | None:
    if old.startswith(("{", "=")):
        return old
    if kind := _KIND.fullmatch(old):
        sentence, role, pattern, rest = kind.groups()
        feature = pattern or (rest and _cue(sentence))
        return f"kind({role}, {feature})" if feature else None if rest else f"kind_bias({role})"
    return _cue(old.removeprefix("cue: ")) if old.startswith("cue: ") else None


def _cue(sentence: str) -> str | None:
    for form, symbol in _CUES:
        if found := form.fullmatch(sentence):
            return f"{symbol}({', '.join(found.groups())})" if form.groups else symbol
    return None
