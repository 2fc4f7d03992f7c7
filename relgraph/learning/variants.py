"""Rules before any text is seen: other ways to build a pattern, and other words for it."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from relgraph.records import Word
from relgraph.resources.optional_imports import inflections
from relgraph.resources.wordnet import open_wordnet
from relgraph.rules.pattern import Item, Pattern
from relgraph.text.english.nouns import noun_classes
from relgraph.text.english.words import PARTICLES

Frame = tuple[str, str]  # how each of the two roles is linked to the word

_SENSES = 3
_MOST_SENSES = 9
_MOST_NEIGHBOURS = 400
_RECIPROCAL = [("subj", "obj"), ("subj", "subj"), ("obj", "obj"), ("obj", "to"), ("obj", "with")]


class Variant(NamedTuple):
    pattern: Pattern
    steps: int  # 0: the same word, or one derived from it; 1: a synonym; more: further off


def variants(pattern: Pattern, symmetric: bool, reach: int = 4) -> list[Variant]:
    """Variants of a pattern with one word, nearest first.

    "{a} founded {b}" gives "{a} is the founder of {b}", "{a}'s founding of {b}" and
    "{a} established {b}". Most are only guesses, for a teacher or an engine to judge.
    """
    is_simple = len(pattern.items) == 1 and not pattern.branches and pattern.is_exact
    if pattern.steps == (">is", ">of") and pattern.items[0].is_noun_class:
        links = (">mod", ">at", ">for") if not pattern.branches else ()
        return [Variant(pattern._replace(steps=(">is", link)), 0) for link in links]
    if not is_simple or pattern.items[0].pos not in ("n", "v"):
        return []
    (lemma, pos, _), (first, second) = pattern.items[0], (step[1:] for step in pattern.steps)
    found: dict[Pattern, int] = {}
    for word, steps, is_converse in _neighbours((lemma, pos), reach):
        for frame in _frames((first, second), pos, word, symmetric, steps):
            found.setdefault(_write(word, _converse(frame, word) if is_converse else frame), steps)
    return [Variant(one, steps) for one, steps in found.items() if one != pattern]


def _converse(frame: Frame, word: Word) -> Frame:
    """A parent has a child, and what one buys is sold to one."""
    return _renamed(frame, {"subj": "to"}) if word[1] == "v" else frame[::-1]


def _write(word: Word, frame: Frame) -> Pattern:
    first, second = frame
    up, down = (
        (">is" if first == "is" else f"<{first}"),
        ("<is" if second == "is" else f">{second}"),
    )
    return Pattern((up, down), (Item(*word),))


def _frames(frame: Frame, old_pos: str, word: Word, symmetric: bool, steps: int) -> Iterator[Frame]:
    """The links that a word's roles would have, given those of the word that it replaces."""
    lemma, pos = word
    is_agent = noun_classes().get(lemma) in ("person", "org")
    if pos == old_pos and (is_agent or "is" not in frame or steps <= 1):
        yield frame
    if pos == "v":
        yield from _RECIPROCAL if symmetric and steps <= 1 else _verb_frames(frame, old_pos)
    elif pos == "n" and old_pos == "v" and is_agent:
        yield from _agent_frames(frame)
    elif pos == "n" and old_pos == "v" and (steps <= 1 or noun_classes().get(lemma) == "event"):
        yield from _event_frames(frame)
    elif pos == "n" and "is" in frame and steps == 0 and is_agent:
        yield _renamed(frame, {"of": "mod"})


def _verb_frames(frame: Frame, old_pos: str) -> Iterator[Frame]:
    if old_pos == "v" and "subj" not in frame:
        yield _renamed(frame, {"obj": "subj"})
    elif "is" in frame:
        yield _renamed(frame, {"is": "subj", "of": "obj"})


def _agent_frames(frame: Frame) -> Iterator[Frame]:
    """From "{a} founded {b}", "{a} is the founder of {b}"."""
    doer = "subj" if "subj" in frame else "obj"
    if doer in frame:
        other = frame[1 - frame.index(doer)]
        for link in dict.fromkeys(["of", "mod", "of" if other in ("subj", "obj") else other]):
            yield ("is", link) if frame[0] == doer else (link, "is")


def _event_frames(frame: Frame) -> Iterator[Frame]:
    """From "{a} founded {b}", "{a}'s founding of {b}"."""
    has_both = {"subj", "obj"} <= set(frame)
    links = {
        "subj": ["poss", "by" if has_both else "of"],
        "obj": ["of"] if has_both else ["of", "poss"],
    }
    return product(links.get(frame[0], [frame[0]]), links.get(frame[1], [frame[1]]))


def _renamed(frame: Frame, names: dict[str, str]) -> Frame:
    return names.get(frame[0], frame[0]), names.get(frame[1], frame[1])


@cache
def _neighbours(word: Word, reach: int) -> list[tuple[Word, int, bool]]:
    """Words near one in WordNet: each with its distance, and whether it is a converse (parent)."""
    senses = open_wordnet().lemmas(*word)
    found = {word: (0, False)}
    for sense in senses[:1]:
        for derived in filter(_is_word, sense.derivationally_related_forms()):
            found.setdefault(_word(derived), (0, False))
    frontier = [(sense.synset(), False) for sense in senses[:_SENSES]]
    if word[1] == "n":
        frontier += [(one.synset(), True) for sense in senses[:_SENSES] for one in sense.antonyms()]
    seen = {synset for synset, _ in frontier}
    for steps in range(1, reach + 1):
        further = []
        for synset, is_converse in frontier[:_MOST_NEIGHBOURS]:
            is_synonym = synset == senses[0].synset()
            for lemma in filter(_is_usual, synset.lemmas()):
                found.setdefault(_word(lemma), (steps + (not is_synonym), is_converse))
                if synset.pos() == "v" and not is_converse:
                    for kin, is_opposite in _kin_of_verb(lemma, steps):
                        found.setdefault(kin, (steps + 1, is_opposite))
            for other in _narrower(synset):
                if other not in seen:
                    seen.add(other)
                    further.append((other, is_converse))
        frontier = further
    usable = [
        (w, *how) for w, how in found.items() if w[1] in "nv" and re.fullmatch(r"[a-z_-]+", w[0])
    ]
    return usable[:_MOST_NEIGHBOURS]


def _kin_of_verb(verb: Any, steps: int) -> Iterator[tuple[Word, bool]]:
    """The noun of a phrasal verb, such as "takeover", and the opposites of a near one."""
    noun = verb.name().replace("_", "")
    if noun != verb.name() and noun in noun_classes():
        yield (noun, "n"), False
    if steps <= 2:
        yield from ((_word(opposite), True) for opposite in verb.antonyms() if _is_word(opposite))


def _word(lemma: Any) -> Word:
    return lemma.name(), lemma.synset().pos()


def _is_word(lemma: Any) -> bool:
    """Whether a lemma is one word, or a verb and its particle, that the inflection tables know."""
    head, *rest = lemma.name().split("_")
    part = "VERB" if lemma.synset().pos() == "v" else "NOUN"
    is_known = head in inflections().getAllLemmas(head, part).get(part, ())
    return is_known and (not rest or (part == "VERB" and "_".join(rest) in PARTICLES))


def _is_usual(lemma: Any) -> bool:
    """Whether the word is commonly meant in this sense. "Get" and "take" can mean anything."""
    if not _is_word(lemma):
        return False
    senses = open_wordnet().synsets(lemma.name(), lemma.synset().pos())
    return lemma.synset() in senses[:2] and len(senses) <= _MOST_SENSES


def _narrower(synset: Any) -> list[Any]:
    derived = [
        d.synset() for lemma in synset.lemmas()[:2] for d in lemma.derivationally_related_forms()
    ]
    return [*sorted(synset.member_meronyms()), *sorted(derived), *sorted(synset.hyponyms())[:50]]
