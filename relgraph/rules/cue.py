"""Cues: what is weighed of a match beside its patterns. A cue is a symbol and its arguments.

>>> cue = Symbol.FOLLOWS("1", "born in")
>>> str(cue), parse_feature("follows(1, born in)") == cue
('follows(1, born in)', True)
"""

import re
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from relgraph.errors import RelgraphError
from relgraph.records import Relation
from relgraph.rules.pattern import Pattern, parse_item, parse_pattern

# Raise it when a cue comes, goes or means something else, and workspaces will learn again.
CUES_VERSION = 3

_WRITTEN = re.compile(r"(\w+)(?:\((.*)\))?", re.DOTALL)


class Symbol(StrEnum):
    """Each with the names of its arguments. Only the last of them may hold a comma."""

    fields: tuple[str, ...]

    def __new__(cls, name: str, *fields: str) -> Symbol:
        symbol = str.__new__(cls, name)
        symbol._value_, symbol.fields = name, fields
        return symbol

    def __call__(self, *args: Any) -> Cue:
        return shared_cue(self, args)

    BIAS = "any_match"

    # The path
    NO_PATH = "no_path"
    PATH_LENGTH = "path_length", "links"
    LINK = "link", "label"  # anywhere on it
    LINKS = "links", "steps"
    FIRST_LINK = "first_link", "step"
    LAST_LINK = "last_link", "step"
    TYPED_LINKS = "typed_links", "first", "steps", "second"  # between names with these tags
    ITEM = "path_has", "item"
    DETAIL = "path_detail", "text"
    LINK_TO = "link_to", "step", "item"
    LINK_FROM = "link_from", "item", "step"
    THROUGH_A_NAME = "through_a_name"

    # A role's filler
    TAGGED = "tagged", "role", "label"
    SURELY = "surely", "role", "label"
    MISTYPED = "mistyped", "label", "type"
    OTHER_TYPE = "surely_of_another_type"
    UNMARKED_MODIFIER = "unmarked_modifier", "role"  # in front of a noun, and no title
    UNRESOLVED = "unresolved", "role", "pronoun"
    RESOLVED = "resolved", "role", "pronoun"
    ORDINARY_WORDS = "ordinary_words", "role"
    LOWER_CASE = "name_in_lower_case"
    PLAINLY_A_PERSON = "plainly_a_person", "role"
    NAME_SHAPE = "name_shape", "role", "label", "words"
    DESCRIBED_AS = "described_as", "role", "text"
    NOUN_CLASS = "noun_class", "role", "class"  # of a noun that describes it
    NAMED = "name_has", "role", "text"
    HEAD = "phrase_head", "role", "text"
    PHRASE_FORM = "phrase_form", "role", "number", "determiner"
    TYPE_ODDS = "type_odds", "role", "log_odds"  # that it is of the role's learned type
    UNFILLED = "joining_role_is_unfilled"

    # Near misses
    SAME_NOUN = "one_noun_for_both"
    EACH_THEIR_OWN = "both_under_a_plural"
    LONG_LIST = "both_in_a_longer_list"
    SAME_LINK = "same_link_for_both"
    PART = "object_is_a_part"
    PLAN = "through_a_plan"
    OWNER = "only_owns_the_object", "role"
    PRESENT = "in_the_present", "item"
    HEADING = "in_a_heading"
    MISREAD_HEADING = "in_a_crowded_headline"
    PASSES_A_FILLER = "through_a_possible_filler"
    DISPLACED = "other_filler_is_nearer"
    DETOUR = "detour", "role", "item", "taken", "passed"  # the verb has another link

    # The order of words
    DISTANCE = "words_apart", "under", "order"
    RIVAL_BETWEEN = "same_type_between", "like"
    FOLLOWS = "follows", "role", "text"
    PRECEDES = "precedes", "role", "text"
    BETWEEN = "between", "text"

    # Weights of the kind classifier, which asks only whether a filler suits its role
    KIND_BIAS = "kind_bias", "of"
    KIND = "kind", "of", "feature"

    # Weights of a learned type, which judge a phrase by its wording
    TYPE_BIAS = "type_bias", "type"
    TYPE_HEAD = "type_head", "type", "text"
    TYPE_ALONE = "type_alone", "type", "text"  # the phrase is just this word
    TYPE_WORD = "type_word", "type", "text"
    TYPE_CALLED = "type_called", "type", "text"
    TYPE_LINK = "type_link", "type", "step", "text"
    TYPE_ENDING = "type_ending", "type", "letters"
    TYPE_TAG = "type_tag", "type", "label"
    TYPE_VECTOR = "type_vector", "type", "dimension"

    # Weights of what could fill an optional role
    OPTION = "option", "slot", "trait"
    OPTION_DISTANCE = "option_distance", "slot", "links"
    OPTION_ANCHOR = "option_anchor", "slot", "hangs_on"
    OPTION_LINK = "option_link", "slot", "step"  # the last on the way to it
    OPTION_LINKS = "option_links", "slot", "steps"
    OPTION_WORD = "option_word", "slot", "step", "item"  # the word that it hangs on
    OPTION_FOLLOWS = "option_follows", "slot", "text"

    # Never found, but older rule files have weights for them
    ARTICLE = "person_with_article"
    CHARACTER = "fictional_character"
    RELATIVE = "object_is_a_relative"
    MISREAD_OWNER = "possessive_as_object"


class Cue(NamedTuple):
    symbol: Symbol
    args: tuple[Any, ...]

    def __str__(self) -> str:
        return f"{self.symbol}({', '.join(map(str, self.args))})" if self.args else str(self.symbol)

    def get(self, field: str) -> Any:
        """Return the argument of this name, if it has one."""
        fields = self.symbol.fields
        return self.args[fields.index(field)] if field in fields else None

    @property
    def path_word(self) -> str | None:
        """The word that it finds on the path, if that is all that it says."""
        if self.symbol is Symbol.ITEM and self.args[0].pos:
            return self.args[0].name.replace("_", " ")
        return self.args[0] if self.symbol is Symbol.DETAIL else None

    @property
    def lemmas(self) -> tuple[str, ...]:
        """Its words from the path."""
        if item := self.get("item"):
            return item.lemmas
        return self.args if self.symbol is Symbol.DETAIL else ()


Feature = Pattern | Cue


def is_about_roles(feature: Feature) -> bool:
    """Whether a weight says what fills a role. Every method of selection needs those."""
    return isinstance(feature, Cue) and feature.symbol.fields[:1] in (("type",), ("slot",))


# A corpus repeats its cues, and one object for each saves time and memory.
shared_cue = lru_cache(maxsize=1 << 17)(Cue)


def role_key(relation: Relation, slot: int) -> str:
    """How a cue names a role."""
    return "either" if relation.symmetric and slot < 2 else str(slot)


@lru_cache(maxsize=1 << 16)
def parse_feature(text: str) -> Feature:
    """Raise RelgraphError if the text is neither a pattern nor a cue."""
    if text.startswith(("{", "=")):
        return parse_pattern(text)
    written = _WRITTEN.fullmatch(text)
    symbol = _SYMBOLS.get(written[1]) if written else None
    if written and symbol:
        args = [] if written[2] is None else written[2].split(", ", len(symbol.fields) - 1)
        if len(args) == len(symbol.fields):
            return symbol(*map(_parse_argument, symbol.fields, args, strict=True))
    raise RelgraphError(f"{text!r} is no cue that relgraph knows. Export the rules again.")


def _parse_argument(field: str, text: str) -> object:
    return (
        parse_item(text) if field == "item" else parse_feature(text) if field == "feature" else text
    )


_SYMBOLS = {symbol.value: symbol for symbol in Symbol}
