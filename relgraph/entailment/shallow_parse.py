"""Read a text with slots, such as "{a} was bought by {b}", as words and the links of its slots.

This is the shallow parse of the 2017 paper. It needs no parser, so it also serves fragments. A rule
with a path needs no guessing: its words and links are those of its pattern.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from relgraph.entailment.vocabulary import frequency, lemma
from relgraph.records import Relation, Word
from relgraph.rules.pattern import GAP, Item, Pattern, flip
from relgraph.text.english.words import (
    AUXILIARIES,
    BE,
    DETERMINERS,
    FUNCTION_WORDS,
    MODALS,
    NEGATIONS,
    PARTICLES,
    PREPOSITIONS,
)

SLOT = re.compile(r"\{[^{}\s]+\}")
TOKEN = re.compile(rf"{SLOT.pattern}|<[^<>]+>|\[\[\w+\]\]|…|\*|,|'s\b|\w+(?:-\w+)*")

CLAUSE_BREAKS = ((",", "and"), (",", "which"))
END_NO_COMPOUND = FUNCTION_WORDS - PARTICLES | {","}
PATH_LINKS = {"subj": "subject", "is": "subject", "obj": "object", "poss": "owner", "mod": "owner"}
LIKE_LINKS = {"of": "object", "at": "in", "on": "in"}


@dataclass(frozen=True)
class SlotLink:
    """How a slot hangs in its text."""

    kind: str  # "subject", "object", "and" or a preposition, with passives and possessives undone
    anchor: Word | None  # the nearest content word on the side that governs it


@dataclass(frozen=True)
class ShallowParse:
    tokens: tuple[str, ...]
    words: tuple[Word, ...]  # full verbs, nouns, adjectives and adverbs
    written: tuple[str, ...]  # the token that each word starts with
    auxiliaries: tuple[Word, ...]
    links: dict[str, SlotLink]  # by slot; the slot that acts, or that the text is about, is first
    negated: bool
    modal: bool


@lru_cache(maxsize=100_000)
def parse_shallowly(text: str) -> ShallowParse:
    """Return the parse of a text.

    >>> parse_shallowly("{b} was bought by {a}").links["{a}"]
    SlotLink(kind='subject', anchor=('buy', 'v'))
    """
    tokens = _tokens(text)
    words = _content_words(tokens)
    links = {t: _link(tokens, words, place) for place, t in enumerate(tokens) if is_slot(t)}
    return _assembled(tokens, [(word, tokens[place]) for place, word in words.items()], links)


def parse_of_rule(pattern: Pattern, text: str, relation: Relation) -> ShallowParse:
    """Return the parse of a rule with this pattern and wording."""
    if pattern.row:
        return parse_shallowly(text)
    tokens, slots = _tokens(text), [f"{{{role}}}" for role in relation.all_roles]
    words = [word for item in pattern.all_items for word in _words_of(item)]
    anchors = [next(iter(_words_of(item)), None) for item in pattern.items] or [None]
    first, last = _link_kind(flip(pattern.steps[0])), _link_kind(pattern.steps[-1])
    if len(pattern.items) == 1 and first == last:
        first = last = "and"
    links = {slots[0]: SlotLink(first, anchors[0]), slots[1]: SlotLink(last, anchors[-1])}
    for start, steps, items, slot in pattern.branches:
        anchor = next(iter(_words_of((start, *items)[-1])), None)
        links[slots[slot]] = SlotLink(_link_kind(steps[-1]), anchor)
    return _assembled(tokens, [(word, _spelling(word, tokens)) for word in words], links)


def _words_of(item: Item) -> list[Word]:
    if not item.pos:
        return [] if item.is_slot else [(f"<{item.name[1:].lower()}>", "n")]
    head, *details = Pattern(items=(item,)).words or [None]
    compound = item.pos == "n" and item.details and lemma("_".join([*item.details, item.name]), "n")
    return [(compound, "n")] if compound else [head, *details] if head else []


def _link_kind(step: str) -> str:
    """The kind of a step that leads from a word to a slot."""
    return PATH_LINKS.get(step[1:], LIKE_LINKS.get(step[1:], step[1:])) if step != GAP else "loose"


def _spelling(word: Word, tokens: tuple[str, ...]) -> str:
    first = word[0].partition("_")[0]
    return next((token for token in tokens if lemma(token, word[1]) == first), first)


def _tokens(text: str) -> tuple[str, ...]:
    plain = text.replace("’", "'").replace("n't", " not")
    return tuple(token if is_slot(token) else token.lower() for token in TOKEN.findall(plain))


def _assembled(
    tokens: tuple[str, ...], words: list[tuple[Word, str]], links: dict[str, SlotLink]
) -> ShallowParse:
    return ShallowParse(
        tokens=tokens,
        words=tuple(word for word, _ in words),
        written=tuple(spelling for _, spelling in words),
        auxiliaries=tuple(
            (lemma(token, "v") or token, "v") for token in tokens if token in AUXILIARIES
        ),
        links=_as_active(links),
        negated=sum(token in NEGATIONS for token in tokens) % 2 == 1,
        modal=not MODALS.isdisjoint(tokens),
    )


def is_slot(token: str) -> bool:
    return token.startswith("{")


def swap_slots(text: str, first: str, second: str) -> str:
    other = {first: second, second: first}
    return SLOT.sub(lambda slot: other.get(slot[0], slot[0]), text)


def _content_words(tokens: tuple[str, ...]) -> dict[int, Word]:
    """Return the words by their place. "took over" and "chief executive" are one word each."""
    words = {}
    place = 0
    while place < len(tokens):
        length = 1
        if tokens[place][0] == "<":  # some other thing, such as <ORG>, that a slot may hang on
            words[place] = (tokens[place], "n")
        elif tokens[place][0].isalnum() and tokens[place] not in FUNCTION_WORDS:
            words[place] = word = _word(tokens, place)
            for end in (place + 3, place + 2):
                if compound := end <= len(tokens) and _compound(word, tokens[place:end]):
                    words[place], length = compound, end - place
                    break
        place += length
    return words


def _compound(first: Word, tokens: tuple[str, ...]) -> Word | None:
    if tokens[-1] in END_NO_COMPOUND:  # WordNet's "live in" is what servants do
        return None
    pos = "v" if first[1] == "v" else "n"
    base = lemma("_".join([first[0] if pos == "v" else tokens[0], *tokens[1:]]), pos)
    return (base, pos) if base else None


def _word(tokens: tuple[str, ...], place: int) -> Word:
    """Choose a token's part of speech by what stands around it."""
    token = tokens[place]
    before = next((other for other in reversed(tokens[:place]) if not _is_adverb(other)), "")
    after = tokens[place + 1] if place + 1 < len(tokens) else ""
    if _is_adverb(token):
        order = "r"
    elif before in BE:
        order = "vanr" if _is_participle(token) or token.endswith("ing") else "anvr"
    elif before in AUXILIARIES | MODALS | NEGATIONS | {"to", "who", "which", "that", "and"} or (
        is_slot(before) and not _is_noun_after_slot(tokens, place)
    ):
        order = "vnar"
    elif before not in DETERMINERS and _is_participle(token):
        order = "vanr"
    elif after[:1].isalnum() and after not in FUNCTION_WORDS and _is_mostly_adjective(token):
        order = "a"
    else:
        order = "navr"
    return next(((base, pos) for pos in order if (base := lemma(token, pos))), (token, "n"))


def _is_adverb(token: str) -> bool:
    if token in ("also", "then", "later", "now", "still", "once", "often", "always", "soon"):
        return True
    return token.endswith("ly") and bool(lemma(token, "r")) and not lemma(token, "n")


def _is_participle(token: str) -> bool:
    base = lemma(token, "v")
    return base is not None and base != token and not token.endswith(("ing", "s"))


def _is_mostly_adjective(token: str) -> bool:
    return frequency((token, "a")) > frequency((token, "n"))


def _is_noun_after_slot(tokens: tuple[str, ...], place: int) -> bool:
    """Tell "{a} is a {b} player" and "{b} founder {a}" from "{a} plays {b}"."""
    token = tokens[place]
    if not lemma(token, "n") or _is_participle(token):
        return False
    return (
        not lemma(token, "v")
        or (place >= 2 and tokens[place - 2] in DETERMINERS)
        or (token == lemma(token, "n") and frequency((token, "n")) > 4 * frequency((token, "v")))
    )


def _as_active(links: dict[str, SlotLink]) -> dict[str, SlotLink]:
    """Undo passives and possessives, and put the subject first."""
    kinds = {link.kind for link in links.values()}
    for slot, link in links.items():
        if link.kind == "by":
            kind = "subject"
        elif link.kind == "owner":
            # {b} is the object in "{b}'s wife is {a}"; {a} the subject in "{a}'s marriage to {b}".
            kind = "object" if kinds & {"subject", "by"} else "subject"
        else:
            kind = "object" if link.kind == "subject" and "by" in kinds else link.kind
        links[slot] = SlotLink(kind, link.anchor)
    rank = {"subject": 0, "object": 1}
    return dict(sorted(links.items(), key=lambda item: rank.get(item[1].kind, 2)))


def _is_listed(tokens: tuple[str, ...], place: int) -> bool:
    """Tell whether a slot is one of "{a} and {b}", which says nothing of who does what."""
    sides = tokens[max(place - 2, 0) : place][::-1], tokens[place + 1 : place + 3]
    return any(len(side) == 2 and side[0] == "and" and is_slot(side[1]) for side in sides)


def _link(tokens: tuple[str, ...], words: dict[int, Word], place: int) -> SlotLink:
    starts_clause = tokens[max(place - 2, 0) : place] in CLAUSE_BREAKS
    left, right, later = _words_around(words, place, starts_clause)
    before = next((token for token in reversed(tokens[:place]) if token not in DETERMINERS), "")

    if _is_owner(tokens, words, place):
        return SlotLink("owner", right)
    if _is_listed(tokens, place):
        return SlotLink("and", right or left)
    if before in PREPOSITIONS:
        return SlotLink(LIKE_LINKS.get(before, before), left or right)
    if left:
        # After a verb comes its object; after a noun, the one that the noun names.
        is_object = left[1] == "v" and before not in BE
        return SlotLink("object" if is_object else "subject", left)
    if any(map(is_slot, tokens[:place])) and before != "," and not starts_clause:
        return SlotLink("object", right)
    is_passive = later is not None and words[later][1] == "v" and _is_passive(tokens, place, later)
    return SlotLink("object" if is_passive else "subject", right)


def _is_owner(tokens: tuple[str, ...], words: dict[int, Word], place: int) -> bool:
    is_before_a_noun = place + 1 in words and words[place + 1][1] == "n"
    return is_before_a_noun or tokens[place + 1 : place + 2] == ("'s",)


def _is_passive(tokens: tuple[str, ...], slot: int, verb: int) -> bool:
    has_agent = tokens[verb + 1 : verb + 2] == ("by",)
    return _is_participle(tokens[verb]) and (has_agent or not BE.isdisjoint(tokens[slot:verb]))


def _words_around(
    words: dict[int, Word], place: int, starts_clause: bool
) -> tuple[Word | None, Word | None, int | None]:
    """The nearest word on each side, and the place of the later one."""
    earlier = max((other for other in words if other < place and not starts_clause), default=-1)
    later = min((other for other in words if other > place), default=None)
    return words.get(earlier), None if later is None else words[later], later
