"""Word a rule as the sentences that it matches do, by leaving out what it does not ask for."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from relgraph.records import Relation
from relgraph.rules.pattern import Pattern
from relgraph.rules.wording import indefinite, tidied
from relgraph.text.parsing.parse import ASIDE, SUBJECTS, Sentence

_FUNCTION = ("aux", "auxpass", "prt", "det", "expl")
_CLAUSES = ("relcl", "advcl", "ccomp", "acl", "pcomp")
_RELATIVES = ("WDT", "WP", "WP$", "WRB")
_SOMETHING = ("something", "someone", "some")
_SINGULAR = {"have": "has", "are": "is", "were": "was"}
_LINKING = ("prep", "agent", "dative")


def usual_wording(abridgements: Iterable[str | None]) -> str | None:
    counts = Counter(filter(None, abridgements))
    return min(counts, key=lambda text: (-counts[text], len(text), text), default=None)


def abridged(
    sentence: Sentence, relation: Relation, pattern: Pattern, tokens: Sequence[int]
) -> str | None:
    """Return None where the sentence cannot do without a word that the rule does not ask for.

    `tokens` are the heads of the two fillers, and then the pattern's words in its order.
    """
    return _Abridger(sentence, relation, pattern, tokens).abridgement()


class _Abridger:
    def __init__(
        self, sentence: Sentence, relation: Relation, pattern: Pattern, tokens: Sequence[int]
    ) -> None:
        self.sentence, self.words = sentence, list(tokens[2:])
        slots = dict(zip(tokens[:2], relation.roles, strict=False))
        self.shown = {token: f"{{{role}}}" for token, role in slots.items()}
        self.placeholders = set(slots)
        self._show_words(pattern)

    def abridgement(self) -> str | None:
        if (top := self._join([*self.shown])) is None:
            return None
        for token in sorted(self.shown):
            self._complete(token, is_top=token == top)
        vague = [text for text in self.shown.values() if text in _SOMETHING]
        text = self._text()
        return text if len(vague) < 2 - (" and " in text) else None

    def _show_words(self, pattern: Pattern) -> None:
        sentence = self.sentence
        for token, item in zip(self.words, pattern.items, strict=True):
            self.shown[token] = self._word(token) if item.pos else f"<{item.name[1:]}>"
            if not (item.pos or item.is_noun_class):
                self.placeholders.add(token)
            for detail in item.details:
                found = (i for i, w in enumerate(sentence.words) if _is(sentence, i, w, detail))
                if (nearest := min(found, key=lambda i: abs(i - token), default=None)) is not None:
                    self.shown.setdefault(nearest, self._word(nearest))

    def _word(self, token: int) -> str:
        return re.sub(r"[{}]|^ex-", "", self.sentence.words[token].lower())

    def _first_listed(self, token: int) -> int:
        for _ in self.sentence.heads:
            if self.sentence.deps[token] == "conj":
                token = self.sentence.heads[token]
        return token

    def _ancestry(self, token: int) -> list[int]:
        line = [token]
        while (head := self.sentence.heads[line[-1]]) not in line:
            line.append(head)
        return line

    def _join(self, tokens: list[int]) -> int | None:
        """Show the words on the way between some tokens, and return the highest."""
        lines = [self._ancestry(token) for token in tokens]
        top = next((t for t in lines[0] if all(t in line for line in lines)), lines[0][-1])
        ways = [line[: line.index(top) + 1] if top in line else line for line in lines]
        deps = self.sentence.deps
        for way in ways:
            for below, token in pairwise(way):
                # A later member of a list, or a name beside a noun, can stand in the first's place.
                if token in self.shown or deps[below] in ("conj", "appos"):
                    continue
                if deps[token] in _LINKING or self.sentence.lemmas[token] == "be":
                    self.shown[token] = self._word(token)
                elif not self._is_passed_over(token, ways):
                    return None
        return top

    def _is_passed_over(self, token: int, ways: list[list[int]]) -> bool:
        """Whether it only lends its subject, as "rose" does in "Ann rose and spoke"."""
        below = {way[way.index(token) - 1] for way in ways if token in way[1:]}
        labels = {self.sentence.deps[each] for each in below}
        return not labels.isdisjoint(("conj", "appos")) and labels <= {
            "conj",
            "appos",
            *SUBJECTS,
            "det",
        }

    def _complete(self, token: int, is_top: bool) -> None:
        """Add the small words that a shown one needs."""
        sentence, shown = self.sentence, self.shown
        dep, head = sentence.deps[token], sentence.heads[token]
        if dep == "poss":
            shown[token] += "'s"
        if dep == "conj" and self._first_listed(token) in shown:
            shown[token] = f"and {shown[token]}" if token in self.placeholders else shown[token]
            if token not in self.placeholders:
                shown |= dict.fromkeys(sentence.below(head, "cc")[:1], "and")
        if dep == ASIDE and not is_top:
            inside = [t for t in shown if token in self._ancestry(t)]
            shown[min(inside)] = f"({shown[min(inside)]}"
            shown[max(inside)] += ")"
        if token in self.placeholders:
            return
        small = sentence.below(token, *_FUNCTION, *["mark"] * (not is_top))
        shown |= {i: self._word(i) for i in small if i not in shown}
        if sentence.tags[token][0] == "V":
            self._complete_verb(token, is_top)
        elif sentence.tags[token][0] == "N" and not sentence.below(token, "det"):
            owners = sentence.below(token, "poss")
            if shown.keys().isdisjoint(owners):
                shown |= dict.fromkeys(owners[:1], "the")

    def _complete_verb(self, verb: int, is_top: bool) -> None:
        sentence, shown = self.sentence, self.shown
        first = self._first_listed(verb)
        needs_helper = sentence.tags[verb] in ("VBN", "VBG", "VB")
        if first not in shown and needs_helper and not sentence.below(verb, "aux", "auxpass"):
            shown |= {i: self._word(i) for i in sentence.below(first, "aux", "auxpass")}
        subjects = sentence.below(verb, *SUBJECTS) or sentence.below(first, *SUBJECTS)
        if sentence.deps[verb] == "acl" and sentence.tags[verb] == "VBN":
            noun = sentence.heads[verb]  # "Ann, a poet born in Oslo" has no verb of its own
            is_named = noun not in shown or noun in self.placeholders
            shown[verb] = f"{'was ' * (is_named and noun < verb)}{shown[verb]}"
        for needed in (subjects, sentence.below(verb, "dobj", "attr")):
            is_filled = any(needed[0] in self._ancestry(t) for t in shown) if needed else True
            if is_filled:
                continue
            if sentence.tags[needed[0]] in _RELATIVES and not is_top:
                shown[needed[0]] = self._word(needed[0])
            else:
                is_plural = needed is subjects and sentence.tags[needed[0]] in ("NNS", "NNPS")
                is_agent = sentence.deps[needed[0]] == "nsubj"
                shown[needed[0]] = _SOMETHING[2 if is_plural else is_agent]
        if sentence.deps[verb] in _CLAUSES and not is_top:
            relatives = sentence.below(verb, "advmod")
            shown |= {i: self._word(i) for i in relatives if sentence.tags[i] in _RELATIVES}

    def _text(self) -> str:
        order = sorted(self.shown)
        pieces = [self.shown[token] for token in order]
        for place, token in enumerate(order[1:], 1):
            before = order[place - 1]
            if self._opens_an_aside(token, before):
                pieces[place] = f", {pieces[place]}"
        text = re.sub(r"\ban? ([<{]?\w+)", lambda found: indefinite(found[1]), " ".join(pieces))
        if " and " not in text:  # a slot holds one name, though the sentence listed several
            text = re.sub(r"(?<=\} )(?:have|are|were)\b", lambda verb: _SINGULAR[verb[0]], text)
        return tidied(text)

    def _opens_an_aside(self, token: int, before: int) -> bool:
        """Whether a comma parts two shown words, and not just some that were left out."""
        if "," not in self.sentence.words[before + 1 : token] or self.shown[token][:4] == "and ":
            return False
        line, earlier = self._ancestry(token), self._ancestry(before)
        apart = [self.sentence.deps[t] for t in line if t not in earlier]
        left = [self.sentence.deps[t] for t in earlier if t not in line]
        is_fronted = bool(left) and left[-1] in ("prep", "advcl")
        return is_fronted or (bool(apart) and apart[-1] in ("appos", "relcl", "advcl"))


def _is(sentence: Sentence, token: int, word: str, detail: str) -> bool:
    return detail in (word.lower(), sentence.lemmas[token])
