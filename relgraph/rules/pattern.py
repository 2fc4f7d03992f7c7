"""Patterns: the written form of rules, and every pattern that a pair of mentions fits.

    {0} <subj marry.v >obj {1}          a path: up a subject link to "marry", down its object link
    {0} >is officer.n[chief] >of {1}    a word with its details
    {0} >is @person >at {1}             any noun for a person; @ORG is any organisation's name
    {0} ~ bear.v >in {1}                a trigger with one link; the other role is somewhere near
    PATH & marry.v >in {2}              a further role, by its path from an item of the first path
    = {0} and husband {1}               words in a row

Induction and matching both list the patterns of a pair, so a rule always matches the sentence that
it came from, and matching is a look-up whose cost does not depend on the number of rules.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from relgraph.errors import RelgraphError
from relgraph.records import Relation, Rule, Word
from relgraph.resources.optional_imports import inflections
from relgraph.rules.sentence_graph import Path, SentenceGraph, flip
from relgraph.text.english.words import FUNCTION_WORDS
from relgraph.text.mentions.mention import Mention
from relgraph.text.parsing.parse import Sentence

SURFACE = "= "
GAP = "~"
LONGEST_EXACT = 4  # links
LONGEST_SURFACE = 4  # words between the roles

NODE = re.compile(r"([^\s.\[\]]+)\.([nvar])(?:\[([^\s\[\]]+)\])?")
_ITEM = rf"(?:{NODE.pattern}|@\w+)"
_STEP = r"(?:[<>]\w+|~)"
_STEPS = rf"{_STEP}(?: {_ITEM} {_STEP})*"
_PATHS = re.compile(rf"\{{0\}} {_STEPS} \{{1\}}(?: & (?:{_ITEM}|\{{[01]\}}) {_STEPS} \{{[23]\}})*")
_SLOT = re.compile(r"\{(\d)\}")
_VAGUE = re.compile(rf" {GAP} |@[a-z]")
_SUBJECT_FIRST = (">is", "<subj", "<obj")


def path_pattern(
    steps: Sequence[str], nodes: Sequence[str], start: str = "{0}", slot: int = 1
) -> str:
    parts = [start]
    for step, node in zip(steps, nodes, strict=False):
        parts += (step, node)
    return f"{' '.join(parts)} {steps[-1]} {{{slot}}}"


def exact_pattern(graph: SentenceGraph, path: Path) -> str:
    """The most specific pattern of a path."""
    return path_pattern(path.steps, detailed_nodes(graph, path))


def detailed_nodes(graph: SentenceGraph, path: Path) -> list[str]:
    """A path's words in detail. A verb's object is none when the path itself goes through it."""
    written = []
    for (before, after), token in zip(pairwise(path.steps), path.tokens, strict=True):
        node = graph.node(token)
        takes_object = before == "<obj" or ">obj" in (before, after)
        written.append(node.plain if node.plain[-2:] == ".v" and takes_object else node.detailed)
    return written


def path_patterns(graph: SentenceGraph, path: Path) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Each pattern that a path fits, most specific first, with the tokens that carry it."""
    steps, tokens = path
    nodes = [graph.node(token) for token in tokens]
    if len(steps) <= LONGEST_EXACT:
        yield exact_pattern(graph, path), tokens
        yield path_pattern(steps, [node.plain for node in nodes]), tokens
        yield path_pattern(steps, [node.general for node in nodes]), tokens
    if nodes:
        for word in dict.fromkeys((nodes[0].detailed, nodes[0].plain)):
            if word[0] != "@":
                yield f"{{0}} {steps[0]} {word} ~ {{1}}", tokens[:1]
        for word in dict.fromkeys((nodes[-1].detailed, nodes[-1].plain)):
            if word[0] != "@":
                yield f"{{0}} ~ {word} {steps[-1]} {{1}}", tokens[-1:]


def surface_pattern(graph: SentenceGraph, first: Mention, second: Mention) -> str | None:
    tokens, _, places = graph.surface
    left, right = places[first], places[second]
    if abs(right - left) > LONGEST_SURFACE + 1 or graph.runs_on(first, second):
        return None
    between = tokens[min(left, right) + 1 : max(left, right)]
    if any(" " in word or "{" in word or word == "*" for word in between):
        return None
    slots = ("{0}", "{1}") if left < right else ("{1}", "{0}")
    return SURFACE + " ".join([slots[0], *between, slots[1]])


def own_tokens(sentence: Sentence, pattern: str, triggers: Sequence[int]) -> set[int]:
    """The tokens of a sentence that a pattern spells out."""
    if is_surface(pattern):
        spelled = set(pattern.split())
        return {i for i, word in enumerate(sentence.words) if word.lower() in spelled}
    spelled = {part for word, _ in pattern_words(pattern) for part in word.split("_")}
    spelled.update(d for _, _, details in NODE.findall(pattern) for d in details.split(","))
    forms = zip(sentence.lemmas, map(str.lower, sentence.words), strict=True)
    return {*triggers, *(i for i, both in enumerate(forms) if not spelled.isdisjoint(both))}


def is_surface(pattern: str) -> bool:
    return pattern.startswith(SURFACE)


def is_exact(pattern: str) -> bool:
    """Whether a pattern is a whole path of words, with no gap and no word class."""
    return not is_surface(pattern) and not _VAGUE.search(pattern)


def check_pattern(pattern: str, relation: Relation) -> None:
    """Raise RelgraphError unless the pattern is well formed and fills every required role."""
    main, *further = (path.split() for path in pattern.split(" & "))
    is_path = _PATHS.fullmatch(pattern) and all(path[0] in main for path in further)
    if not is_path and not is_surface(pattern):
        raise RelgraphError(f"{pattern!r} is no pattern. Export the rules again.")
    slots = {int(slot) for slot in _SLOT.findall(pattern)}
    if not set(range(len(relation.roles))) <= slots <= set(range(len(relation.all_roles))):
        raise RelgraphError(f"{pattern!r} does not fit the roles of {relation.name}.")


def swapped(pattern: str) -> str:
    """The same pattern with the first two roles exchanged."""
    exchanged = _SLOT.sub(lambda slot: {"0": "{1}", "1": "{0}"}.get(slot[1], slot[0]), pattern)
    if is_surface(pattern):
        return exchanged
    main, *further = exchanged.split(" & ")
    turned = [flip(part) if part[0] in "<>" else part for part in reversed(main.split())]
    return " & ".join([" ".join(turned), *further])


@lru_cache(maxsize=1 << 16)
def canonical(pattern: str) -> str:
    """Choose between a pattern and its mirror image, which in a symmetric relation are one rule."""

    def naturalness(form: str) -> tuple[int, str]:
        if is_surface(form):
            return form.index("{0}"), form
        first = form.split()[1]
        return (*_SUBJECT_FIRST, first).index(first), form

    return min(pattern, swapped(pattern), key=naturalness)


def pattern_words(pattern: str) -> tuple[Word, ...]:
    """The content words of a pattern."""
    found: list[Word] = []
    if is_surface(pattern):
        for token in pattern.split()[1:]:
            if token.isalpha() and token not in FUNCTION_WORDS:
                found += _readings(token)
    else:
        for lemma, pos, details in NODE.findall(pattern):
            found.append((lemma, pos))
            for detail in filter(None, details.split(",")):
                found += [(detail, "n")] if pos == "v" else _readings(detail, ("NOUN", "ADJ"))
    return tuple(dict.fromkeys(word for word in found if word[0] not in ("be", "have")))


def _readings(word: str, order: tuple[str, ...] = ("NOUN", "VERB", "ADJ")) -> list[Word]:
    """The likeliest lemma of a word that was never tagged."""
    lemmas = inflections().getAllLemmas(word)
    if word.endswith(("ed", "ing")) or word == "born":
        order = ("VERB", *order)
    part = next((part for part in order if part in lemmas), None)
    return [(lemmas[part][0], part[0].lower()) if part else (word, "n")]


def make_rule(relation: Relation, pattern: str) -> Rule:
    from relgraph.rules.wording import pattern_text

    pattern = canonical(pattern) if relation.symmetric else pattern
    return Rule(relation.name, pattern, pattern_text(pattern, relation), pattern_words(pattern))


def surface_rule(relation: Relation, tokens: Sequence[str]) -> Rule:
    """A rule of words in a row: "{0}", "{1}", words, "*" (1 to 4 words) and classes ("[[det]]")."""
    pattern = SURFACE + " ".join(tokens)
    check_pattern(pattern, relation)
    return make_rule(relation, pattern)


def swap_roles(relation: Relation, rule: Rule) -> Rule:
    return make_rule(relation, swapped(rule.pattern))


def replace_word(relation: Relation, rule: Rule, old: Word, new_lemma: str) -> Rule:
    """The same rule with another lemma in place of one of its words."""
    if not re.fullmatch(r"[\w-]+", new_lemma):
        return rule
    if is_surface(rule.pattern):
        from relgraph.rules.wording import inflect_like

        parts = [
            inflect_like(new_lemma, token, old) if _readings(token) == [old] else token
            for token in rule.pattern.split()
        ]
    else:
        node = f"{old[0]}.{old[1]}"
        parts = [
            f"{new_lemma}.{old[1]}{part.removeprefix(node)}"
            if part.partition("[")[0] == node
            else part
            for part in rule.pattern.split()
        ]
    return make_rule(relation, " ".join(parts))
