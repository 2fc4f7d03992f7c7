"""Whether a sentence asserts what a word says, denies it, or only entertains it.

Scope follows the parse: each step goes from a predicate to the one that governs it.
"""

from collections.abc import Collection, Iterable

from relgraph.records import Factuality
from relgraph.text.english.lists import word_list
from relgraph.text.english.nouns import noun_classes
from relgraph.text.parsing.parse import Sentence

_IMPLIES = word_list("factuality.implies")
_DENIES = word_list("factuality.denies")
_STOPS = word_list("factuality.stops")
_DOUBTS = word_list("factuality.doubts")
_MOVES = word_list("factuality.moves")
_UNREAL = word_list("factuality.unreal")
_UNDONE = word_list("factuality.undone")
ALL_AT_ONCE = word_list("factuality.all_at_once")
_CONDITIONS = word_list("factuality.conditions")
_PAST_HABIT = word_list("factuality.past_habit")


def factuality(sentence: Sentence, tokens: Iterable[int], own: Collection[int] = ()) -> Factuality:
    """Judge a statement by the words that carry it.

    The `own` tokens are part of what is stated: "plans to buy" asserts a plan to buy.
    """
    children: dict[int, list[int]] = {}
    for token, head in enumerate(sentence.heads):
        if token != head:
            children.setdefault(head, []).append(token)
    judge = _Judge(sentence, children, own)
    verdicts = {judge.status(each) for token in tokens for each in judge.with_its_event(token)}
    if "negated" in verdicts:
        return "negated"
    return "hypothetical" if "hypothetical" in verdicts else "asserted"


class _Judge:
    def __init__(
        self, sentence: Sentence, children: dict[int, list[int]], own: Collection[int] = ()
    ) -> None:
        self.sentence, self.children, self.own = sentence, children, own
        others = {head: [i for i in children[head] if i not in own] for head in children if own}
        self.without_own = _Judge(sentence, others) if own else self

    def status(self, token: int, depth: int = 0) -> Factuality:
        judge = self.without_own if token in self.own else self
        outer = self.outer(token, depth + 1) if depth < 30 else "asserted"
        if outer == "hypothetical" or judge.is_unreal(token):
            return "negated" if judge.is_negated(token) and outer == "asserted" else "hypothetical"
        if judge.is_negated(token):
            return "negated" if outer == "asserted" else "hypothetical"
        return outer

    def outer(self, token: int, depth: int) -> Factuality:
        """What the words above a token make of it. One own word passes on what it gets."""
        heads = self.sentence.heads
        if token not in self.own:
            return self.inherited(token, depth)
        if heads[token] == token or self.sentence.deps[token] == "relcl":
            return self.without_own.inherited(token, depth)
        is_in_phrase = self.sentence.deps[token] in ("pobj", "pcomp")
        governor = heads[heads[token]] if is_in_phrase else heads[token]
        if governor in self.own and self.inherited(token, depth) != "asserted":
            return self.status(governor, depth)
        return self.inherited(token, depth)

    def with_its_event(self, token: int) -> list[int]:
        """What "rejected" says in "rejected the merger" is said of the merger."""
        lemmas = self.sentence.lemmas
        objects = self.below(token, "dobj") if lemmas[token] in _DOUBTS | _DENIES else []
        return [token, *(i for i in objects if noun_classes().get(lemmas[i]) == "event")]

    def below(self, token: int, *deps: str) -> list[int]:
        return [i for i in self.children.get(token, ()) if self.sentence.deps[i] in deps]

    def word(self, token: int) -> str:
        return self.sentence.words[token].lower() if token < len(self.sentence.words) else ""

    def is_infinitive(self, verb: int) -> bool:
        return any(self.sentence.tags[i] == "TO" for i in self.below(verb, "aux"))

    def is_negated(self, token: int) -> bool:
        for negation in self.below(token, "neg"):
            rest = {self.word(negation + step) for step in (1, 2, 3, 4)}
            softened = self.word(negation + 1) in ("only", "just", "merely", "longer", "long")
            until = any(self.word(i) == "until" for i in self.below(token, "prep"))
            if not (softened or until or "until" in rest) and self.word(negation) != "no":
                return True
        if self.is_called_off(token):
            return True
        modifiers = self.below(token, "amod", "det", "advmod", "preconj")
        for argument in self.below(token, "nsubj", "nsubjpass", "dobj"):
            modifiers += self.below(argument, "preconj", "neg")
            modifiers += [
                i for i in self.below(argument, "det") if self.word(i) in ("no", "neither")
            ]
        return any(
            self.word(i) in _UNDONE or self.word(i) in ("not", "nor")
            for i in modifiers
            if self.word(i + 1) not in ("only", "just")
        )

    def is_called_off(self, noun: int) -> bool:
        """As in "the sale of Acme, which was blocked", where the parser has Acme blocked."""
        lemmas = self.sentence.lemmas
        if noun_classes().get(lemmas[noun]) != "event" or self.sentence.tags[noun] != "NN":
            return False
        objects = [i for prep in self.below(noun, "prep") for i in self.below(prep, "pobj")]
        return any(
            lemmas[verb] in _STOPS and self.below(verb, "auxpass") and not self.below(verb, "neg")
            for head in (noun, *objects)
            for verb in self.below(head, "relcl")
        )

    def is_under_way(self, verb: int) -> bool:
        """Who "is buying" a firm has not bought it, though who "is running" one has run it."""
        sentence = self.sentence
        is_progressive = sentence.tags[verb] == "VBG" or any(
            self.word(i) == "being" for i in self.below(verb, "auxpass")
        )
        has_tense = any(sentence.lemmas[i] == "be" for i in self.below(verb, "aux"))
        return is_progressive and has_tense and sentence.lemmas[verb] in ALL_AT_ONCE

    def is_unreal(self, token: int) -> bool:
        sentence = self.sentence
        adverbs = {self.word(i) for i in self.below(token, "advmod", "amod")}
        adverbs.add(
            "".join(sentence.words[max(token - 3, 0) : token]).replace("-", "")
        )  # on-screen
        for auxiliary in self.below(token, "aux"):
            if sentence.tags[auxiliary] == "MD":
                looks_back = adverbs & _PAST_HABIT or sentence.lemmas[token] in _PAST_HABIT
                is_general = self.word(auxiliary) == "can" and self.is_of_a_kind(token)
                if not (is_general or (self.word(auxiliary) == "would" and looks_back)):
                    return True
        if any(self.word(i) in _CONDITIONS for i in self.below(token, "mark", "advmod")):
            return True
        subjects, auxiliaries = self.below(token, "nsubj", "nsubjpass"), self.below(token, "aux")
        is_inverted = subjects and auxiliaries and auxiliaries[0] < subjects[0]
        if is_inverted and sentence.deps[token] == "advcl":
            return True  # "had Acme bought it"
        return bool(adverbs & _UNREAL) or self.is_under_way(token)

    def is_of_a_kind(self, verb: int) -> bool:
        """That "aspirin can cause ulcers" is known, as it is not that "Acme can buy Vale"."""
        return any(
            self.sentence.tags[subject] in ("NN", "NNS") and not self.below(subject, "det", "poss")
            for subject in self.below(verb, "nsubj", "nsubjpass")
        )

    def inherited(self, token: int, depth: int) -> Factuality:
        sentence = self.sentence
        dep, head = sentence.deps[token], sentence.heads[token]
        if head == token:
            is_headline = self.is_infinitive(token)
            return "hypothetical" if is_headline or "?" in sentence.words[-2:] else "asserted"
        if dep == "conj":
            return self.conjunct(token, head, depth)
        if dep in ("attr", "acomp", "oprd"):
            return self.status(head, depth)
        if dep in ("pobj", "pcomp"):
            return self.under_preposition(token, head, depth)
        if self.is_infinitive(token):
            return self.infinitive(token, head, depth)
        if dep in ("ccomp", "xcomp", "csubj") or (dep == "acl" and self.below(token, "mark")):
            # A clause before its verb is a quotation or a comma splice, not a complement.
            is_judged = sentence.lemmas[head] in _DOUBTS | _DENIES and self.word(head + 1) != ":"
            if dep == "ccomp" and token < head and not is_judged:
                return "asserted"
            return self.governed(head, depth)
        if dep in ("dobj", "nsubjpass", "nsubj", "compound") and self.is_event(token):
            return self.event(token, head, depth)
        return "asserted"

    def conjunct(self, token: int, head: int, depth: int) -> Factuality:
        sentence = self.sentence
        is_verb = sentence.tags[token][0] == "V"
        if self.is_infinitive(token) and sentence.tags[head] in ("VBD", "VBZ", "VBP"):
            return "hypothetical"  # it belongs with an earlier infinitive
        stands_alone = self.below(token, "nsubj", "nsubjpass", "aux", "auxpass")
        contrasts = any(self.word(i) == "but" for i in self.below(head, "cc"))
        if is_verb and (stands_alone or contrasts or sentence.tags[token] in ("VBD", "VBZ")):
            # A verb with a tense is listed with another: "chose to leave and sold it".
            while sentence.deps[head] == "xcomp" and sentence.tags[token] in ("VBD", "VBZ"):
                head = sentence.heads[head]
            return "asserted" if sentence.deps[head] == "ROOT" else self.inherited(head, depth)
        return self.status(head, depth) if is_verb else self.inherited(head, depth)

    def event(self, token: int, head: int, depth: int) -> Factuality:
        sentence, dep = self.sentence, self.sentence.deps[token]
        governs = sentence.lemmas[head] in _DOUBTS | _DENIES
        modals = {self.word(i) for i in self.below(head, "aux") if sentence.tags[i] == "MD"}
        is_indefinite = any(self.word(i) in ("a", "an", "any") for i in self.below(token, "det"))
        is_to_come = modals & {"will", "would"} or (modals and is_indefinite)
        if dep == "nsubj" and is_to_come and noun_classes().get(self.word(token)) == "event":
            return "hypothetical"  # "the merger will create a giant", "a merger might help"
        if dep in ("dobj", "nsubjpass") or governs:
            return self.governed(head, depth)
        return "asserted"

    def is_event(self, token: int) -> bool:
        """A person or a thing exists whatever is said of it; an event may not have happened."""
        lemma = self.sentence.lemmas[token]
        return noun_classes().get(lemma) in ("event", None) or lemma in _DOUBTS

    def under_preposition(self, token: int, preposition: int, depth: int) -> Factuality:
        governor = self.sentence.heads[preposition]
        name = self.word(preposition)
        if name == "as":
            return self.status(governor, depth)
        if not self.is_event(token) and self.sentence.tags[token][0] != "V":
            return "asserted"
        if name == "without" or self.word(preposition - 1) == "instead":
            return "negated"
        if name in ("after", "before", "since", "following", "by", "upon", "until", "through"):
            return "asserted"
        if self.sentence.lemmas[governor] in _DOUBTS | _DENIES:
            return self.governed(governor, depth)
        is_gerund = self.sentence.tags[token] == "VBG"
        if name == "against" and is_gerund:
            return "hypothetical"
        if name in (("of",) if is_gerund else ("for", "on")):
            # What someone will pay for, or vote on, or seeks a way of doing, is still to come.
            return "hypothetical" if self.is_to_come(governor, depth) else "asserted"
        return "asserted"

    def is_to_come(self, token: int, depth: int) -> bool:
        verb = self.sentence.verb_above(token)
        return self.sentence.tags[verb] == "VB" and self.status(verb, depth) == "hypothetical"

    def infinitive(self, token: int, governor: int, depth: int) -> Factuality:
        sentence = self.sentence
        lemma = sentence.lemmas[governor]
        if lemma == "go" and sentence.tags[governor] == "VBG":
            return "hypothetical"
        is_first = any(self.word(i) in _IMPLIES for i in self.below(governor, "amod"))
        is_done = sentence.tags[governor] in ("VBD", "VBN", "VBG") and lemma in _MOVES
        is_outcome = sentence.lemmas[token] == "become" and sentence.deps[token] == "advcl"
        if lemma == "get" and self.below(governor, "dobj"):
            return "hypothetical"  # "got funds to buy"
        if lemma in _IMPLIES or lemma in _DENIES or is_first or is_done or is_outcome:
            return self.governed(governor, depth)
        return "hypothetical"

    def governed(self, governor: int, depth: int) -> Factuality:
        lemma = self.sentence.lemmas[governor]
        outer = self.status(governor, depth)
        if lemma in _DENIES:
            return "negated" if outer == "asserted" else "hypothetical"
        if lemma in _DOUBTS:
            return "hypothetical"
        if outer == "negated" and lemma not in _IMPLIES and lemma not in ("complete", "make", "be"):
            return "asserted" if lemma in ("know", "realize", "regret") else "hypothetical"
        return outer
