"""Put a pattern into words: a grammatical sentence, for people and for entailment models."""

import re
from dataclasses import dataclass, field
from functools import cache

from relgraph.records import Relation, Word
from relgraph.resources.optional_imports import inflections
from relgraph.rules.pattern import GAP, SLOTS, Item, Pattern, parse_pattern
from relgraph.text.english.lists import word_list
from relgraph.text.links.linked_tree import IS, MODIFIER
from relgraph.text.links.tree import CLAUSE
from relgraph.text.parsing.parse import ASIDE

_ELSEWHERE = "…"
_EXISTS = "there is "
_UNCOUNTED = word_list("rules.uncounted")
_ATTACHED = {
    ASIDE: "({})",
    "start": "({} – …)",
    "end": "(… – {})",
    "comma": ", {},",
    IS: ", {},",
}
_JOINTS = {CLAUSE: ", with", MODIFIER: ", with", "subj": "by", "obj": "of", "poss": "of"}
_LAST = (CLAUSE, "to")


@dataclass(eq=False)
class _Phrase:
    item: Item
    below: list[tuple[str, _Phrase]] = field(default_factory=list)
    above: list[tuple[str, _Phrase]] = field(default_factory=list)

    @property
    def is_verb(self) -> bool:
        return self.item.pos == "v"

    @property
    def is_name(self) -> bool:
        return not self.item.pos and not self.item.is_noun_class


def pattern_text(pattern: Pattern, relation: Relation) -> str:
    """Return a pattern as a sentence or a phrase, with the roles' names in its slots.

    >>> spouse = Relation("spouse", {"a": "PERSON", "b": "PERSON"})
    >>> pattern_text(Pattern((">is", ">of"), (Item("wife", "n"),)), spouse)
    '{a} is the wife of {b}'
    >>> pattern_text(Pattern(("<poss", ">to"), (Item("marriage", "n"),)), spouse)
    "{a}'s marriage to {b}"
    """
    if pattern.steps.count(GAP) == len(pattern.items) == 1 and not pattern.branches:
        return _with_one_role_nearby(pattern, relation)
    return pattern_sentence(pattern, relation).removeprefix(_EXISTS)


def _with_one_role_nearby(pattern: Pattern, relation: Relation) -> str:
    """Word a rule that links only one of its roles.

    >>> sale = Relation("sale", {"a": "ORG", "b": "ORG"})
    >>> _with_one_role_nearby(Pattern((GAP, ">obj"), (Item("sell", "v"),)), sale)
    '{b} was sold, with {a} nearby'
    """
    if any(step[1:] == CLAUSE for step in pattern.steps) and pattern.items[0].pos == "v":
        verb = _inflect(pattern.items[0].name, "VBD")  # no grammar says how this role belongs
        return _named(f'the verb "{verb}", with {{0}} and {{1}} nearby', relation)
    loose = SLOTS[pattern.steps[0] != GAP]
    phrases = [phrase for phrase in _phrases(pattern) if phrase.item.name != loose]
    for phrase in phrases:
        phrase.below = [link for link in phrase.below if link[0] != GAP]
    text = _SentenceWriter().sentence(phrases).removeprefix(_EXISTS)
    return _named(f"{text}, with {loose} nearby", relation)


def pattern_sentence(pattern: Pattern, relation: Relation) -> str:
    """As `pattern_text`, but always a sentence, which is what an entailment model expects."""
    if pattern.row:
        text = re.sub(r"@(\w+)", r"<\1>", " ".join(pattern.row))
    else:
        text = _SentenceWriter().sentence(_phrases(pattern))
    return _named(text, relation)


def _named(text: str, relation: Relation) -> str:
    roles = list(relation.all_roles)
    return re.sub(r"\{(\d)\}", lambda slot: f"{{{roles[int(slot[1])]}}}", tidied(text))


def standard_texts(pattern: str, relation: Relation) -> set[str]:
    """Return the texts that also name a rule. Its own may have changed since a user copied it."""
    return {word(parse_pattern(pattern), relation) for word in (pattern_text, pattern_sentence)}


def is_plain(pattern: Pattern) -> bool:
    """Whether a pattern is best worded from itself, and not from a sentence that it matches."""
    if pattern.row or pattern.branches or GAP in pattern.steps:
        return True
    links = {step[1:] for step in pattern.steps}
    if CLAUSE in links or len(pattern.items) != 1:
        return False
    if pattern.items[0].pos == "v":
        return "obj" in links and links.isdisjoint((MODIFIER, "poss"))
    return ">is" in pattern.steps[:1] or "<is" in pattern.steps[1:]


def tidied(text: str) -> str:
    text = re.sub(r" (?=[,)]|'s\b)|(?<=\() ", "", text).replace(",,", ",").strip(" ,")
    return text.replace(" - ", "-") + ")" * (text.count("(") - text.count(")"))


def _phrases(pattern: Pattern) -> list[_Phrase]:
    """Build the tree that a pattern's paths describe."""
    phrases = [_Phrase(Item(SLOTS[0]))]
    for start, steps, items, slot in pattern.paths:
        before = next(phrase for phrase in phrases if phrase.item == start)
        for step, item in zip(steps, (*items, Item(SLOTS[slot])), strict=True):
            after = _Phrase(item)
            downwards = step[0] == ">" or (step == GAP and item.is_slot)
            head, dependent = (before, after) if downwards else (after, before)
            head.below.append((step.lstrip("<>"), dependent))
            dependent.above.append((step.lstrip("<>"), head))
            phrases.append(after)
            before = after
    return phrases


@cache
def _inflect(lemma: str, tag: str) -> str:
    verb, *particles = lemma.split("_")
    irregular = {("bear", "VBN"): "born", ("be", "VBD"): "was", ("wed", "VBD"): "wed"}
    forms = inflections().getInflection(verb, tag) or (verb,)
    return " ".join([irregular.get((verb, tag), forms[0]), *particles])


def inflect_like(lemma: str, model: str, model_word: Word) -> str:
    """Give a lemma the form that `model` has."""
    forms = inflections().getAllInflections(
        model_word[0], "VERB" if model_word[1] == "v" else "NOUN"
    )
    tag = next((tag for tag, spellings in forms.items() if model in spellings), None)
    return _inflect(lemma, tag) if tag else lemma.replace("_", " ")


def _past_tense(lemma: str, subject: str, obj: str, is_plural: bool, gap: str) -> list[str]:
    if subject or gap == "subj":
        return [subject, _inflect(lemma, "VBD"), obj]
    if obj or gap == "obj":
        return [obj, "were" if is_plural else "was", _inflect(lemma, "VBN")]
    return ["someone", "was born" if lemma == "bear" else _inflect(lemma, "VBD")]


def indefinite(noun: str) -> str:
    has_vowel = re.match(r"(?i)<?(?:[aio]|e(?!u)|u(?!ni|[^aeiou][aeiou])|hon|heir|hour)", noun)
    return f"{'an' if has_vowel else 'a'} {noun}"


class _SentenceWriter:
    def __init__(self) -> None:
        self.said: set[_Phrase] = set()

    def sentence(self, phrases: list[_Phrase]) -> str:
        tops = [phrase for phrase in phrases if not phrase.above]
        top = min(tops, key=lambda phrase: not phrase.is_verb)
        if top.is_verb:
            return self.clause(top)
        self.said.add(top)
        if descriptions := self.take(top, IS):
            return f"{self.noun(top)} is {self.noun(descriptions[0])}"
        if loose := self.take(top, GAP):
            gap, rest = self.noun(loose[0]), self.noun(top)
            return f"{gap} {_ELSEWHERE} {rest}" if "{0}" in gap else f"{rest} {_ELSEWHERE} {gap}"
        return self.noun(top) if top.is_name else f"{_EXISTS}{self.noun(top)}"

    def take(self, phrase: _Phrase, *labels: str) -> list[_Phrase]:
        taken = [p for label, p in phrase.below if label in labels and p not in self.said]
        self.said.update(taken)
        return taken

    def rest(self, phrase: _Phrase) -> list[str]:
        parts = []
        for label, dependent in sorted(phrase.below, key=lambda link: link[0] in _LAST):
            if dependent in self.said:
                continue
            self.said.add(dependent)
            if not dependent.is_verb:
                template = _ATTACHED.get(label, f"{_ELSEWHERE} {{}}" if label == GAP else "")
                joint = _JOINTS.get(label, label)
                noun = self.noun(dependent)
                parts.append(template.replace("{}", noun) or f"{joint} {noun}")
            elif any(label == "subj" for label, _ in dependent.below) or label == CLAUSE:
                parts.append(f", and {self.clause(dependent)}")
            else:
                parts.append(f"{label} {self.clause(dependent, 'VB' if label == 'to' else 'VBG')}")
        return parts

    def clause(self, verb: _Phrase, form: str = "VBD", gap: str = "") -> str:
        """`gap` is the link whose phrase has been said already, as in a relative clause."""
        self.said.add(verb)
        lemma, detail = verb.item.name, ",".join(verb.item.details)
        subjects, objects = self.take(verb, "subj"), self.take(verb, "obj")
        loose = [p for label, p in verb.below if label == GAP and p.item.name == SLOTS[0]]
        subject = " and ".join(map(self.noun, subjects))
        obj = " and ".join(map(self.noun, objects))
        if loose and not subject and form == "VBD":
            self.said.add(loose[0])
            subject = f"{self.noun(loose[0])} {_ELSEWHERE}"
            if not obj and not detail and lemma == "bear":
                return " ".join([subject, "born", *self.rest(verb), *self.relatives(verb)])
        extra = (detail if detail in _UNCOUNTED else indefinite(detail)) if detail else ""
        if extra and obj and not subject:
            extra = f"as {extra}"
        if form != "VBD":
            words = [_inflect(lemma, form), obj, extra]
        else:
            words = [*_past_tense(lemma, subject, obj, len(objects) > 1, gap), extra]
        stranded = gap if gap not in ("subj", "obj", CLAUSE) else ""
        return " ".join(filter(None, [*words, *self.rest(verb), stranded, *self.relatives(verb)]))

    def noun(self, phrase: _Phrase) -> str:
        self.said.add(phrase)
        modifiers = [
            self.noun(p) if p.is_name else self.bare(p) for p in self.take(phrase, MODIFIER)
        ]
        owners = [f"{self.noun(owner)}'s" for owner in self.take(phrase, "poss")]
        words = " ".join([*modifiers, self.head(phrase)])
        is_noun = not phrase.is_name and phrase.item.pos not in ("a", "r")
        if owners:
            words = f"{' and '.join(owners)} {words}"
        elif is_noun:
            is_unique = any(label == "of" for label, _ in phrase.below) and phrase.item.pos
            words = f"the {words}" if is_unique else indefinite(words)
        return " ".join([words, *self.rest(phrase), *self.relatives(phrase)])

    def bare(self, phrase: _Phrase) -> str:
        return re.sub(r"^(?:an?|the) ", "", self.noun(phrase))

    def head(self, phrase: _Phrase) -> str:
        name, pos, details = phrase.item
        if pos:
            return " ".join([*details, name.replace("_", " ")])
        return name if phrase.item.is_slot else f"<{name[1:]}>"

    def relatives(self, phrase: _Phrase) -> list[str]:
        """Say the other things that a phrase depends on."""
        parts = []
        for label, head in phrase.above:
            if head in self.said:
                continue
            if phrase.is_verb:
                parts.append(f", as {self.clause(head) if head.is_verb else self.noun(head)}")
            elif head.is_verb:
                clause = self.clause(head, gap=label)
                parts.append(f", which {clause}," if phrase.is_name else f"that {clause}")
            elif label == IS:
                parts.append(f", {self.noun(head)},")
            else:
                self.said.add(head)
                names = self.take(head, IS) + [p for name, p in head.above if name == IS]
                self.said.update(names)
                thing = self.bare(head)
                named = " and ".join(map(self.noun, names))
                if named:
                    parts.append(f", whose {thing} is {named},")
                else:
                    parts.append(
                        f", with {self.noun(head) if head.is_name else indefinite(thing)},"
                    )
        return parts
